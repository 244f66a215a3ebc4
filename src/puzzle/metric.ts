import { badOption, quote } from './errors.js';

export const METRIC_NAMES = ['single', 'multi', 'stm', 'mtm'] as const;
export type MetricName = (typeof METRIC_NAMES)[number];

/** How the steps of a path are grouped into moves. In both metrics a path has a letter for each tile that it moves. */
export interface Metric {
  /** As results and keys have it: the usual metric goes unnamed. */
  readonly name: 'multi' | undefined;
  /** Whether several tiles can go in one move. Only what reads or writes moves for people needs to know. */
  readonly slides: boolean;
  /** What it calls a move. */
  readonly noun: 'move' | 'slide';
  /** Whether a step in one direction, after a step in another, is part of the same move. */
  continues<Direction>(before: Direction, next: Direction): boolean;
  /** The number of moves in a path. */
  lengthOf(path: string): number;
  /** Its moves, each as a path. */
  split(path: string): string[];
}

/** Each tile that slides is a move. */
export const SINGLE_TILE: Metric = {
  name: undefined,
  slides: false,
  noun: 'move',
  continues: () => false,
  lengthOf: (path) => path.length,
  split: (path) => [...path],
};

/** Tiles of one line that slide together are one move. */
export const MULTI_TILE: Metric = {
  name: 'multi',
  slides: true,
  noun: 'slide',
  continues: (before, next) => before === next,
  lengthOf: (path) => {
    let slides = 0;
    for (let index = 0; index < path.length; index++)
      if (path.charCodeAt(index) !== path.charCodeAt(index - 1)) slides++;
    return slides;
  },
  split: (path) => path.match(/(.)\1*/g) ?? [],
};

/** The metric that some options or a result name. */
export function metricOf({ metric }: { readonly metric?: MetricName }): Metric {
  if (metric === undefined || metric === 'single' || metric === 'stm') return SINGLE_TILE;
  if (metric === 'multi' || metric === 'mtm') return MULTI_TILE;
  throw badOption(`the metric is one of ${METRIC_NAMES.join(', ')}, not ${quote(metric)}`);
}
