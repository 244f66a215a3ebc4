import { DOWN, LEFT, opposite, RIGHT, UP } from './moves.js';
import { type Coordinates, coordinates } from './size.js';
import type { Grid } from './tiles.js';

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
  private readonly places: Coordinates;

  constructor(
    { width, height, tiles }: Grid,
    private readonly homes: ArrayLike<number>,
  ) {
    this.stride = Math.max(width, height);
    this.crossers = new Int32Array(4 * this.stride);
    this.travellers = new Int32Array(4 * this.stride);
    this.places = coordinates(width);
    for (const [cell, tile] of tiles.entries()) {
      for (const direction of tile === 0 ? [] : [DOWN, RIGHT]) {
        const lines = direction === DOWN ? this.places.rows : this.places.columns;
        const [at, home] = [lines[cell], lines[homes[tile]]];
        const row = (home > at ? direction : opposite(direction)) * this.stride;
        for (let border = Math.min(at, home); border < Math.max(at, home); border++) this.crossers[row + border]++;
        this.travellers[row + Math.abs(home - at)]++;
      }
    }
  }

  /** A tile steps from one cell to the next, in a direction. */
  move(tile: number, from: number, to: number, direction: number): void {
    const { crossers, travellers, stride } = this;
    const lines = direction === UP || direction === DOWN ? this.places.rows : this.places.columns;
    const home = lines[this.homes[tile]];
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
