import { directionAt, neighbor } from '../../src/puzzle/moves.js';
import type { Random } from '../../src/puzzle/random.js';
import type { Beam } from '../../src/searches/beam/beam.js';
import * as B from '../../src/searches/beam/layout.js';
import type { Weights } from '../../src/searches/beam/score-tables.js';
import type { Shuffle } from '../../src/searches/beam/shuffle.js';
import type { Workspace } from '../../src/searches/beam/workspace.js';
import { featuresOf } from './features.js';
import { type Contrast, contrastOf } from './regression.js';

/** A board that the beam kept, with the score that the kernel gave it. */
export interface Kept extends Shuffle {
  readonly score: number;
}

/** Runs a beam, and returns for each layer and each cell of the blank one random board that it kept there. */
export function sampleBeam(
  workspace: Workspace,
  beam: Beam,
  weights: Weights,
  random: Random,
): (depth: number, blank: number) => Kept | undefined {
  const { width, height, homes } = beam.shuffle;
  workspace.start(beam, weights);
  const words = new Int32Array(workspace.machine.memory.buffer);
  const nodes = new Map<number, Int32Array>();
  // The kernel returns as soon as it has filled one cell.
  for (let [layer, first] = [0, 0]; !workspace.kernel.advance(1); first = words[B.LAYER_END / 4]) {
    const [depth, bytes] = [words[B.DEPTH / 4], words[B.NODE_BYTES / 4]];
    if (depth > layer) [layer, first] = [depth, 0];
    const node = words[B.LAYERS / 4 + (depth & 1)] + bytes * (first + random.below(words[B.LAYER_END / 4] - first));
    nodes.set(depth * homes.length + words[B.NEXT_CELL / 4] - 1, words.slice(node / 4, (node + bytes) / 4));
  }
  return (depth, blank) => {
    const node = nodes.get(depth * homes.length + blank);
    if (!node) return undefined;
    const codes = new Uint16Array(node.buffer, B.BOARD + 2 * (width + 2));
    const homeAt = (cell: number): number =>
      cell === blank ? homes[beam.shuffle.blank] : codes[cell + Math.floor(cell / width)] >> B.HOME_SHIFT;
    return { width, height, blank, homes: homes.map((_, cell) => homeAt(cell)), score: node[B.SCORE / 4] };
  };
}

/** Contrasts boards on the way that a beam found with others that it kept beside them. */
export function lessonsFrom(workspace: Workspace, beam: Beam, weights: Weights, random: Random): Contrast[] {
  const rivalAt = sampleBeam(workspace, beam, weights, random);
  const { path, solves } = workspace.finding();
  const homes = [...beam.shuffle.homes];
  const contrasts: Contrast[] = [];
  for (let index = 0, depth = 0, { blank } = beam.shuffle; solves && index < path.length; index++) {
    const next = neighbor(beam.shuffle, blank, directionAt(path, index));
    [homes[blank], homes[next], blank] = [homes[next], homes[blank], next];
    if (beam.metric.slides && path[index + 1] === path[index]) continue;
    const rival = rivalAt(++depth, blank);
    // Neighbouring layers teach much the same.
    if (rival && (beam.metric.slides || random.below(2)))
      contrasts.push(contrastOf(featuresOf({ ...rival, homes }), featuresOf(rival)));
  }
  return contrasts;
}
