function leastFirst(start: usize, end: usize): void {
  let least = load<i64>(start);
  let leastAt = start;
  for (let at = start + 8; at < end; at += 8) {
    const value = load<i64>(at);
    leastAt = select(at, leastAt, value < least);
    least = min(value, least);
  }
  store<i64>(leastAt, load<i64>(start));
  store<i64>(start, least);
}

/** Moves the least of some i64, which all differ, in front of `cut`. It is a quickselect whose loop has no branch. */
export function selectLeast(start: usize, cut: usize, end: usize): void {
  let low = start;
  let high = end;
  while (low < cut && cut < high) {
    if (cut === low + 8) {
      leastFirst(low, high);
      return;
    }
    const first = load<i64>(low);
    const middle = load<i64>(low + (((high - low) >> 4) << 3));
    const pivot = max(min(first, middle), min(max(first, middle), load<i64>(high - 8)));
    let border = low;
    for (let at = low; at < high; at += 8) {
      const value = load<i64>(at);
      store<i64>(at, load<i64>(border));
      store<i64>(border, value);
      border += usize(value < pivot) << 3;
    }
    if (border <= cut) low = border;
    else high = border;
  }
}
