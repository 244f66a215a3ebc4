import { surplusesOf } from '../../puzzle/distances.js';
import type { Goal } from '../../puzzle/goal.js';
import { DOWN, LEFT, opposite, RIGHT, UP } from '../../puzzle/moves.js';
import { coordinates } from '../../puzzle/size.js';
import type { Tiles } from '../../puzzle/tiles.js';

/**
 * A lower bound on slides that needs no table. A slide takes at most one tile over each border between two lines, and
 * a tile over at most one border. So in each direction there must be as many slides as the busiest border has tiles
 * to let through, and as the farthest tile has steps to go. A shortest solution changes its axis with every slide.
 */
export class Crossings {
  /** At [direction][n]: the tiles that must cross border `n`, and those that have `n` steps to go. */
  readonly crossers: number[][];
  readonly travellers: number[][];

  constructor(tiles: Tiles, goal: Goal) {
    const { width, height, homes } = goal;
    const { rows, columns } = coordinates(width);
    const zeros = (): number[][] => [0, 1, 2, 3].map(() => new Array(Math.max(width, height)).fill(0));
    [this.crossers, this.travellers] = [zeros(), zeros()];
    for (const [cell, tile] of tiles.entries()) {
      for (const forward of tile === 0 || homes[tile] < 0 ? [] : [DOWN, RIGHT]) {
        const lines = forward === DOWN ? rows : columns;
        const [at, home] = [lines[cell], lines[homes[tile]]];
        const direction = home > at ? forward : opposite(forward);
        for (let border = Math.min(at, home); border < Math.max(at, home); border++) this.crossers[direction][border]++;
        this.travellers[direction][Math.abs(home - at)]++;
      }
    }
    for (const surpluses of surplusesOf(tiles, goal).values()) {
      for (const [line, surplus] of surpluses.entries()) {
        const [forward, border] = line < height ? [DOWN, line] : [RIGHT, line - height];
        this.crossers[surplus > 0 ? forward : opposite(forward)][border] += Math.abs(surplus);
      }
    }
  }

  private slidesToward(direction: number): number {
    return Math.max(...this.crossers[direction], this.travellers[direction].findLastIndex(Boolean));
  }

  /** The first slide may be along either axis. */
  get bound(): number {
    const across = this.slidesToward(LEFT) + this.slidesToward(RIGHT);
    const upright = this.slidesToward(UP) + this.slidesToward(DOWN);
    return Math.min(Math.max(2 * across - 1, 2 * upright), Math.max(2 * across, 2 * upright - 1));
  }
}
