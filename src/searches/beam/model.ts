import { type Metric, SINGLE_TILE } from '../../puzzle/metric.js';
import type { Size } from '../../puzzle/size.js';
import { MULTI_WEIGHTS } from './weights/multi.js';
import { SINGLE_WEIGHTS } from './weights/single.js';

/** What a beam search has to know of a metric. */
interface BeamModel {
  readonly weights: readonly number[];
  /** A cell has a list of offers for each of so many layers. Single moves bring the blank to a cell only in every other one. */
  readonly offerLists: number;
  /** The most offers that a cell gets for each board that it keeps. */
  mostOffers(size: Size): number;
  /** How many moves fit in the 64 bits that a node has for its latest ones. */
  readonly trailLength: number;
  /** About how many children a beam generates on a random board, for each board of a layer, each cell, and each cell of two sides. */
  nodeFactor(size: Size): number;
  /** The first beam takes as much of a board as it can with so many nodes. */
  readonly mainNodes: number;
  /** A metric whose beams get through larger and narrower boards, with fewer of this one's moves than placing lines takes. */
  readonly fallback?: Metric;
}

const MODELS: Record<Metric['noun'], BeamModel> = {
  move: {
    weights: SINGLE_WEIGHTS,
    offerLists: 1,
    mostOffers: () => 4,
    trailLength: 32,
    nodeFactor: () => 1.2,
    mainNodes: 10e6,
  },
  slide: {
    weights: MULTI_WEIGHTS,
    offerLists: 2,
    mostOffers: ({ width, height }) => 2 * (width + height),
    trailLength: 8,
    nodeFactor: ({ width, height }) => Math.max(width, height) / 7,
    mainNodes: 30e6,
    fallback: SINGLE_TILE,
  },
};

export function modelOf({ noun }: Metric): BeamModel {
  return MODELS[noun];
}
