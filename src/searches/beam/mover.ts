import { neighborTable, opposite, toPath } from '../../puzzle/moves.js';
import { coordinates, type Size } from '../../puzzle/size.js';
import { invert } from '../../puzzle/tiles.js';

/** The steps that it takes to go round a tile. */
const USUAL_DETOUR = 4;

/** A board whose tiles are named by their home cells, and the moves made on it. Locked cells are never disturbed. */
export class Mover {
  readonly tiles: Uint16Array;
  readonly cellOf: Uint16Array;
  readonly locked: Uint8Array;
  private readonly neighbors: Int16Array;
  private readonly rows: Uint8Array;
  private readonly columns: Uint8Array;
  private moves = new Uint8Array(1024);
  private length = 0;

  // For the blank's routes. A cell belongs to the present search if it carries the present stamp.
  private readonly stamps: Uint32Array;
  private readonly steps: Uint16Array;
  private readonly harm: Int32Array;
  private readonly cameBy: Uint8Array;
  private readonly queue: Uint16Array;
  private stamp = 0;

  constructor(
    size: Size,
    tiles: readonly number[],
    private readonly blankName: number,
  ) {
    const cells = tiles.length;
    this.tiles = Uint16Array.from(tiles);
    this.cellOf = Uint16Array.from(invert(tiles));
    this.locked = new Uint8Array(cells);
    this.neighbors = neighborTable(size);
    ({ rows: this.rows, columns: this.columns } = coordinates(size.width));
    this.stamps = new Uint32Array(cells);
    this.steps = new Uint16Array(cells);
    this.harm = new Int32Array(cells);
    this.cameBy = new Uint8Array(cells);
    this.queue = new Uint16Array(cells);
  }

  get blank(): number {
    return this.cellOf[this.blankName];
  }

  get moveCount(): number {
    return this.length;
  }

  path(): string {
    return toPath(this.moves, this.length);
  }

  /** Moves the blank. A move that undoes the one before cancels it. */
  move(direction: number): void {
    const { blank, tiles, cellOf } = this;
    const from = this.neighbors[blank * 4 + direction];
    tiles[blank] = tiles[from];
    cellOf[tiles[blank]] = blank;
    tiles[from] = this.blankName;
    cellOf[this.blankName] = from;
    if (this.length > 0 && this.moves[this.length - 1] === opposite(direction)) {
      this.length--;
      return;
    }
    if (this.length === this.moves.length) {
      const longer = new Uint8Array(this.length * 2);
      longer.set(this.moves);
      this.moves = longer;
    }
    this.moves[this.length++] = direction;
  }

  distance(a: number, b: number): number {
    return Math.abs(this.rows[a] - this.rows[b]) + Math.abs(this.columns[a] - this.columns[b]);
  }

  /**
   * Takes the blank to the nearest cell that `isTarget` accepts. Of the shortest routes it picks the one that pushes
   * the tiles in its way most toward their homes, which saves several moves each when their turn comes. It looks first
   * along the way to the cell `near`.
   */
  routeBlank(isTarget: (cell: number) => boolean, near: number, detour = USUAL_DETOUR): void {
    const { stamps, steps, harm, cameBy, queue, neighbors, locked, tiles, blank } = this;
    const stamp = ++this.stamp;
    const longest = this.distance(blank, near) + detour;
    stamps[blank] = stamp;
    steps[blank] = 0;
    harm[blank] = 0;
    queue[0] = blank;
    let best = -1;
    for (let head = 0, tail = 1; head < tail; head++) {
      const cell = queue[head];
      if (best >= 0 && steps[cell] > steps[best]) break;
      if (isTarget(cell) && (best < 0 || harm[cell] < harm[best])) best = cell;
      if (best >= 0) continue;
      for (let direction = 0; direction < 4; direction++) {
        const next = neighbors[cell * 4 + direction];
        if (next < 0 || locked[next]) continue;
        const fresh = stamps[next] !== stamp;
        if (fresh ? steps[cell] + this.distance(next, near) >= longest : steps[next] <= steps[cell]) continue;
        const change = this.distance(cell, tiles[next]) - this.distance(next, tiles[next]);
        const total = harm[cell] + change;
        if (!fresh && total >= harm[next]) continue;
        if (fresh) queue[tail++] = next;
        stamps[next] = stamp;
        steps[next] = steps[cell] + 1;
        harm[next] = total;
        cameBy[next] = direction;
      }
    }
    if (best < 0 && detour > tiles.length) throw new Error('the blank is walled in');
    if (best < 0) {
      this.routeBlank(isTarget, near, 2 * detour);
      return;
    }

    for (let cell = best; cell !== blank; cell = neighbors[cell * 4 + opposite(cameBy[cell])]) {
      queue[steps[cell] - 1] = cameBy[cell];
    }
    for (let step = 0; step < steps[best]; step++) this.move(queue[step]);
  }

  /** Pushes a tile one cell nearer to `target`, from whichever side the blank reaches first. */
  nudge(tile: number, target: number): void {
    const cell = this.cellOf[tile];
    const away = this.distance(cell, target);
    this.locked[cell] = 1;
    this.routeBlank((next) => this.distance(next, cell) === 1 && this.distance(next, target) < away, cell);
    this.locked[cell] = 0;
    let direction = 0;
    while (this.neighbors[this.blank * 4 + direction] !== cell) direction++;
    this.move(direction);
  }

  /**
   * Puts tiles in their homes by a shortest sequence of moves inside a few cells, which hold them all and the blank.
   * The other tiles there end in any order.
   */
  arrange(tiles: readonly number[], window: readonly number[]): void {
    const start = [this.blank, ...tiles.map((tile) => this.cellOf[tile])];
    const reached = new Map<string, readonly number[]>([[start.join(), []]]);
    const queue = [start];
    for (const cells of queue) {
      const directions = reached.get(cells.join()) ?? [];
      if (tiles.every((tile, index) => cells[index + 1] === tile)) {
        for (const direction of directions) this.move(direction);
        return;
      }
      for (let direction = 0; direction < 4; direction++) {
        const from = this.neighbors[cells[0] * 4 + direction];
        if (!window.includes(from)) continue;
        const next = cells.map((cell, index) => (index === 0 ? from : cell === from ? cells[0] : cell));
        if (reached.has(next.join())) continue;
        reached.set(next.join(), [...directions, direction]);
        queue.push(next);
      }
    }
    throw new Error('the tiles cannot be arranged');
  }
}
