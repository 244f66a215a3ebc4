import { surplusesOf } from './distances.js';
import type { Goal } from './goal.js';
import { DOWN, LEFT, opposite, RIGHT, UP } from './moves.js';
import { type Coordinates, coordinates } from './size.js';
import type { Tiles } from './tiles.js';

/**
 * A lower bound on slides that needs no table. A slide takes at most one tile over each border between two lines, and
 * a tile over at most one border. So in each direction there must be as many slides as the busiest border has tiles
 * to let through, and as the farthest tile has steps to go. A shortest solution changes its axis with every slide.
 */
export class Crossings {
  private readonly stride: number;
  /** At `direction * stride + n`: the tiles that must cross border `n`, and those that have `n` steps to go. */
  private readonly crossers: Int32Array;
  private readonly travellers: Int32Array;
  private readonly coordinates: Coordinates;
  private readonly surpluses: Map<number, Int32Array>;

  constructor(
    tiles: Tiles,
    private readonly goal: Goal,
  ) {
    const { width, height, homes } = goal;
    this.stride = Math.max(width, height);
    this.crossers = new Int32Array(4 * this.stride);
    this.travellers = new Int32Array(4 * this.stride);
    this.coordinates = coordinates(width);
    for (const [cell, tile] of tiles.entries()) {
      for (const direction of tile === 0 || homes[tile] < 0 ? [] : [DOWN, RIGHT]) {
        const lines = direction === DOWN ? this.coordinates.rows : this.coordinates.columns;
        const [at, home] = [lines[cell], lines[homes[tile]]];
        const row = (home > at ? direction : opposite(direction)) * this.stride;
        for (let border = Math.min(at, home); border < Math.max(at, home); border++) this.crossers[row + border]++;
        this.travellers[row + Math.abs(home - at)]++;
      }
    }
    this.surpluses = surplusesOf(tiles, goal);
    for (const own of this.surpluses.values())
      for (const [line, surplus] of own.entries()) this.count(line, surplus, 1);
  }

  /** Adds a surplus of alike tiles to those that must cross its border, or takes it away. */
  private count(line: number, surplus: number, times: number): void {
    const { height } = this.goal;
    const [forward, border] = line < height ? [DOWN, line] : [RIGHT, line - height];
    this.crossers[(surplus > 0 ? forward : opposite(forward)) * this.stride + border] += times * Math.abs(surplus);
  }

  /** A tile steps from one cell to the next, in a direction. */
  move(tile: number, from: number, to: number, direction: number): void {
    const { crossers, travellers, stride } = this;
    const lines = direction === UP || direction === DOWN ? this.coordinates.rows : this.coordinates.columns;
    if (this.goal.homes[tile] < 0) {
      const own = this.surpluses.get(this.goal.kindOf[tile]);
      const line = Math.min(lines[from], lines[to]) + (lines === this.coordinates.rows ? 0 : this.goal.height);
      if (!own) return;
      this.count(line, own[line], -1);
      own[line] += Math.sign(from - to);
      this.count(line, own[line], 1);
      return;
    }
    const home = lines[this.goal.homes[tile]];
    const before = Math.abs(lines[from] - home);
    const change = Math.abs(lines[to] - home) - before;
    const row = (change < 0 ? direction : opposite(direction)) * stride;
    crossers[row + Math.min(lines[from], lines[to])] += change;
    travellers[row + before]--;
    travellers[row + before + change]++;
  }

  private slidesToward(direction: number): number {
    const { crossers, travellers, stride } = this;
    let most = 0;
    for (let index = 0, at = direction * stride; index < stride; index++, at++)
      most = Math.max(most, crossers[at], travellers[at] > 0 ? index : 0);
    return most;
  }

  /** If the first slide is sideways, or is not. */
  boundFrom(sideways: boolean): number {
    const across = this.slidesToward(LEFT) + this.slidesToward(RIGHT);
    const upright = this.slidesToward(UP) + this.slidesToward(DOWN);
    return Math.max(2 * across - Number(sideways), 2 * upright - Number(!sideways));
  }

  get bound(): number {
    return Math.min(this.boundFrom(true), this.boundFrom(false));
  }
}
