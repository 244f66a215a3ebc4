/* Helpers for vectors of four u32 lanes. WebAssembly has no gather, so each lane is loaded by itself. */

export function lanes(value: i32): v128 {
  return i32x4.splat(value);
}

/** The u32 at each of four addresses. */
export function gather(addresses: v128): v128 {
  let values = v128.load32_zero(i32x4.extract_lane(addresses, 0));
  values = v128.load32_lane(i32x4.extract_lane(addresses, 1), values, 1);
  values = v128.load32_lane(i32x4.extract_lane(addresses, 2), values, 2);
  return v128.load32_lane(i32x4.extract_lane(addresses, 3), values, 3);
}

/** The two u32 at each of two addresses. */
export function gatherPairs(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

export function evenLanes(a: v128, b: v128): v128 {
  return i32x4.shuffle(a, b, 0, 2, 4, 6);
}

export function oddLanes(a: v128, b: v128): v128 {
  return i32x4.shuffle(a, b, 1, 3, 5, 7);
}

export function lowBytes(values: v128): v128 {
  return v128.and(values, lanes(0xff));
}
