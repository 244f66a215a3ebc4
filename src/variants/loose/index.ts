import { depthFirstViews } from '../../ida/depth-first-kernel.js';
import { goalKey, goalOfKey } from '../../ida/without-tables.js';
import { MAX_CELLS } from '../../kernel/layout.js';
import { assignmentCount, exactGoalsOf, MAX_ASSIGNMENTS } from '../../puzzle/assignments.js';
import { badOption, quote } from '../../puzzle/errors.js';
import { GOAL_NAMES, type Goal, namedGoal } from '../../puzzle/goal.js';
import { ANY } from '../../puzzle/kinds.js';
import { FEWEST_MOVES, type Objective } from '../../puzzle/objective.js';
import { cellCount, sizeName } from '../../puzzle/size.js';
import { factorial } from '../../puzzle/tiles.js';
import {
  forGoal,
  isAuto,
  metricInKey,
  OWN_TABLES,
  type PartitionInput,
  type TableKind,
  type TableSet,
  titleFor,
  type Verifier,
} from '../../tables/kind.js';
import type { Puzzle } from '../../tables/puzzle.js';
import { distinct, sizeInKey } from '../../tables/table.js';
import { MAX_SLIDE_CELLS } from '../multi-tile/layout.js';
import { FEWEST_SLIDES } from '../multi-tile/objective.js';
import type { Variant } from '../variant.js';
import { type Abstraction, abstractionOfKey, BLANK } from './abstraction.js';
import { ASSIGNMENTS } from './assignments.js';
import { goalOfPicture, pictureOf, projectionsOf } from './choice.js';
import { LooseKernel, LooseSlidesKernel, type LooseViews } from './kernel.js';
import { LooseHeuristic } from './lookup.js';
import { numberingOf } from './ranking.js';

/* Goals with alike tiles or open cells, in either metric, and their tables. The depth-first kernel searches on them. */

/** The objectives that these tables serve. */
const KERNEL_NAMES: Record<string, string | undefined> = {
  [FEWEST_MOVES.name]: 'loose',
  [FEWEST_SLIDES.name]: 'loose-slides',
};

const ABSTRACTIONS: TableKind = {
  tableOfKey: abstractionOfKey,
  openBuilder: async (tables, threads) =>
    new (await import('./builder.js')).LooseBuilder(tables as Abstraction[], threads),
  verifier: async () => (await import('./verify.js')).verifyAbstraction as Verifier,
};

/** The set as it is stored, for all goals with this one's picture. */
function storedSet(goal: Goal, objective: Objective): TableSet {
  const { metric } = objective;
  const { width, height, picture } = pictureOf(goal);
  const domain = { width, height, blankHome: picture.lastIndexOf(BLANK) };
  const projections = projectionsOf(goal, metric);
  const name = GOAL_NAMES.find((each) => pictureOf(namedGoal(each, domain)).picture === picture);
  const drawn = (goalOfPicture(domain, picture) as Goal).tiles.map((tile) => (tile === ANY ? '?' : tile));
  const options = { size: sizeName(domain), goal: name ?? drawn.join(','), partition: OWN_TABLES };
  return {
    kind: ABSTRACTIONS,
    key: `${sizeName(domain)}-${metricInKey(metric)}${OWN_TABLES}-${picture}`,
    module: 'loose',
    domain,
    metric,
    tables: distinct(projections.map(({ abstraction }) => abstraction)),
    options: { ...options, ...(metric.name && { metric: metric.name }) },
    title: titleFor(domain, metric, forGoal(options)),
    small: true,
    tricks: [],
    nameFor: () => OWN_TABLES,
    lay: (arena, tuning): LooseViews => ({
      ...depthFirstViews({ domain, goal }, objective, tuning, 'linear-conflict'),
      kernel: KERNEL_NAMES[objective.name] as string,
      tables: projections.map(({ abstraction, cells, colours }) => ({
        ...numberingOf(abstraction, arena.addressOf(abstraction)),
        cells,
        colours,
      })),
    }),
    heuristic: (views, area, asked) => {
      // The views may have been laid for another goal with the same picture, so only their addresses hold for this one.
      const addresses = (views as LooseViews).tables.map(({ address }) => address);
      return new LooseHeuristic(asked, objective, projectionsOf(asked, metric), addresses, area);
    },
  };
}

/** The same tables, for a search: the kernel needs to know the goal itself. */
function setForGoal(goal: Goal, objective: Objective): TableSet {
  const stored = storedSet(goal, objective);
  return { ...stored, key: `${stored.key}/${goalKey(goal)}`, goal, sources: [stored] };
}

/** An assignment costs about as much to search as so many entries do to build. */
const ENTRIES_BY_ASSIGNMENT = 1000;

/** If a loose goal is so nearly exact that its boards' assignments are searched: the puzzles with their goals. */
function exactPuzzlesOf(puzzle: Puzzle, partition: PartitionInput | undefined): Puzzle[] | undefined {
  const { goal } = puzzle;
  const count = assignmentCount(goal);
  if (partition === OWN_TABLES || count > MAX_ASSIGNMENTS) return undefined;
  const exact = exactGoalsOf(goal).map((each) => puzzle.withGoal(each));
  const isCheaper = count * ENTRIES_BY_ASSIGNMENT < factorial(cellCount(goal)) / 2 / count;
  return exact[0].hasTables() && (isCheaper || !isAuto(partition)) ? exact : undefined;
}

export const LOOSE: Variant = {
  tables: {
    kind: ABSTRACTIONS,
    serves: (goal, objective) => !goal.isExact && objective.name in KERNEL_NAMES,
    maxCells: MAX_CELLS,
    // With few assignments, the tables see too little to be worth building where the exact goal has none.
    usualCells: (goal, objective) =>
      objective === FEWEST_SLIDES && assignmentCount(goal) <= MAX_ASSIGNMENTS ? MAX_SLIDE_CELLS : MAX_CELLS,
    setFor: (goal, objective, partition) => {
      if (isAuto(partition) || partition === OWN_TABLES) return setForGoal(goal, objective);
      throw badOption(
        `with alike tiles or "?", this search has tables of its own, and can't use the partition ${quote(partition)}`,
      );
    },
    setOfKey: (key) => {
      const [, width, height, multi, picture, goalPart] =
        /^(\d)x(\d\d?)-(multi-)?goal-([a-y_]+)(?:\/(.+))?$/.exec(key) ?? [];
      const size = sizeInKey(width, height);
      const goal = goalPart === undefined ? size && goalOfPicture(size, picture) : goalOfKey(goalPart);
      if (!goal || goal.isExact || cellCount(goal) > MAX_CELLS) return undefined;
      return (goalPart === undefined ? storedSet : setForGoal)(goal, multi ? FEWEST_SLIDES : FEWEST_MOVES);
    },
    solvedAs: exactPuzzlesOf,
  },
  kernels: {
    loose: LooseKernel,
    'loose-slides': LooseSlidesKernel,
  },
  search: ASSIGNMENTS,
};
