import type { Abstraction } from './abstraction.js';

/*
 * Proves an abstraction with no code of the builder or the index. Its entries are the distances if the solved ones are 0, and
 * each other is one more than the least of its neighbours, or like all of them unreached.
 */

const NONE = 255;
const STEP_ENTRIES = 4096;

class Prover {
  /** For each cell: its colour, then the blank, or last the background. */
  private readonly board: Uint8Array;
  private readonly counts: number[];
  private readonly choices: number[][];
  private readonly picture: number[];
  entry = 0;

  constructor(
    private readonly abstraction: Abstraction,
    private readonly table: Uint8Array,
  ) {
    this.counts = [...abstraction.counts, 1];
    this.board = new Uint8Array(abstraction.picture.length).fill(this.counts.length);
    this.choices = [[1]];
    for (let from = 1; from <= this.board.length; from++) {
      const above = this.choices[from - 1];
      this.choices.push([...above, 0].map((ways, count) => ways + (above[count - 1] ?? 0)));
    }
    for (const row of this.choices) while (row.length <= this.board.length) row.push(0);
    this.picture = [...abstraction.picture].map((mark) =>
      mark === '_' ? abstraction.counts.length : mark.charCodeAt(0) - 97,
    );
  }

  private value(): number {
    const { board, counts, choices } = this;
    let entry = 0;
    for (let colour = 0, left = board.length; colour < counts.length; left -= counts[colour++]) {
      entry *= choices[left][counts[colour]];
      for (let cell = 0, position = 0, seen = 0; seen < counts[colour]; cell++) {
        if (board[cell] === colour) entry += choices[position][++seen];
        if (board[cell] >= colour) position++;
      }
    }
    return this.table[entry];
  }

  private leastAlong(blank: number, step: number, tiles: number): number {
    if (tiles === 0) return NONE;
    const { board } = this;
    const blankMark = board[blank];
    board[blank] = board[blank + step];
    board[blank + step] = blankMark;
    const least = Math.min(
      this.value(),
      this.abstraction.metric.continues(step, step) ? this.leastAlong(blank + step, step, tiles - 1) : NONE,
    );
    board[blank + step] = board[blank];
    board[blank] = blankMark;
    return least;
  }

  private isRight(): boolean {
    const { board, picture, counts } = this;
    const { width, height } = this.abstraction;
    const blank = board.indexOf(counts.length - 1);
    const distance = this.table[this.entry];
    if (board.every((colour, cell) => colour === counts.length || colour === picture[cell])) return distance === 0;
    const [x, y] = [blank % width, Math.floor(blank / width)];
    const least = Math.min(
      this.leastAlong(blank, -1, x),
      this.leastAlong(blank, 1, width - 1 - x),
      this.leastAlong(blank, -width, y),
      this.leastAlong(blank, width, height - 1 - y),
    );
    return distance === Math.min(least + 1, NONE);
  }

  /** Goes through the boards in their entries' order: a colour's tiles are laid from its highest cell down. */
  *lay(colour: number, left: number, below: number): Generator<number, boolean> {
    const { board, counts } = this;
    for (let cell = 0; cell < below; cell++) {
      if (board[cell] !== counts.length) continue;
      board[cell] = colour;
      if (colour < counts.length - 1) {
        const rest =
          left > 1 ? this.lay(colour, left - 1, cell) : this.lay(colour + 1, counts[colour + 1], board.length);
        if (!(yield* rest)) return false;
      } else if (!this.isRight()) return false;
      else if (++this.entry % STEP_ENTRIES === 0) yield STEP_ENTRIES;
      board[cell] = counts.length;
    }
    return true;
  }
}

export function* verifyAbstraction(abstraction: Abstraction, table: Uint8Array): Generator<number, string | undefined> {
  const prover = new Prover(abstraction, table);
  const isRight = yield* prover.lay(0, abstraction.counts[0] ?? 1, abstraction.picture.length);
  return isRight ? undefined : `entry ${prover.entry} is wrong for the distances of its neighbours`;
}
