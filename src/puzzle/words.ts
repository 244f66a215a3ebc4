/** The noun as it stands after a count: "move" after 1, and "moves" after any other. */
export function nounFor(count: number, noun: string): string {
  return count === 1 ? noun : `${noun}s`;
}
