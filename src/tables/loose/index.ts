import { MAX_CELLS } from '../../kernel/layout.js';
import { MAX_SLIDE_CELLS } from '../../kernel/slide-layout.js';
import { assignmentCount, MAX_ASSIGNMENTS } from '../../puzzle/assignments.js';
import { badOption, quote } from '../../puzzle/errors.js';
import { GOAL_NAMES, type Goal, namedGoal } from '../../puzzle/goal.js';
import { ANY } from '../../puzzle/kinds.js';
import { cellCount, sizeName } from '../../puzzle/size.js';
import { GeneralStack } from '../general-stack.js';
import type { GeneralViews } from '../general-views.js';
import { generalViews, goalKey, goalOfKey } from '../general-views.js';
import { checkCells, isAuto, type TableKind, type TableSet, type Verifier } from '../kind.js';
import { distinct, domainOf, sizeInKey } from '../table.js';
import { type Abstraction, abstractionOfKey, BLANK } from './abstraction.js';
import { goalOfPicture, pictureOf, projectionsOf } from './choice.js';
import { LooseHeuristic } from './lookup.js';
import { numberingOf } from './ranking.js';

/* Tables for goals with alike tiles or open cells, in either metric. The general kernel searches on them. */

/** Their name, in the place of a partition's. */
export const OWN_TABLES = 'goal';

/** The set as it is stored, for all goals with this one's picture. */
function setOf(goal: Goal, metric: 'multi' | undefined): TableSet {
  const { width, height, picture } = pictureOf(goal);
  const domain = domainOf({ width, height, blankHome: picture.lastIndexOf(BLANK) }, metric);
  const projections = projectionsOf(goal, metric);
  const tables = projections.map(({ abstraction }) => abstraction);
  const name = GOAL_NAMES.find((each) => pictureOf(namedGoal(each, domain)).picture === picture);
  const drawn = (goalOfPicture(domain, picture) as Goal).tiles.map((tile) => (tile === ANY ? '?' : tile));
  return {
    kind: LOOSE,
    key: `${sizeName(domain)}-${metric ? `${metric}-` : ''}${OWN_TABLES}-${picture}`,
    domain,
    tables: distinct(tables),
    options: {
      size: sizeName(domain),
      goal: name ?? drawn.join(','),
      partition: OWN_TABLES,
      ...(metric && { metric }),
    },
    small: true,
    tricks: [],
    nodeCost: 1,
    nameFor: () => OWN_TABLES,
    lay: (arena, tuning) => {
      const laid = projections.map(({ abstraction, cells, colours }) => ({
        ...numberingOf(abstraction, arena.addressOf(abstraction)),
        cells,
        colours,
      }));
      return generalViews(domain, goal, tuning, 'linear-conflict', laid);
    },
    heuristic: (views, area, own) => {
      const addresses = (views as GeneralViews).tables.map(({ address }) => address);
      return new LooseHeuristic(own, projectionsOf(own, metric), addresses, area);
    },
  };
}

/** The same tables, for a search: the kernel needs to know the goal itself. */
function setForGoal(goal: Goal, metric: 'multi' | undefined): TableSet {
  const stored = setOf(goal, metric);
  return { ...stored, key: `${stored.key}/${goalKey(goal)}`, goal, sources: [stored] };
}

export const LOOSE: TableKind = {
  serves: (goal) => !goal.isExact,
  isDefault: (goal, { slides }) =>
    cellCount(goal) <= (slides && assignmentCount(goal) <= MAX_ASSIGNMENTS ? MAX_SLIDE_CELLS : MAX_CELLS),
  setFor: (goal, metric, partition) => {
    checkCells(goal, MAX_CELLS, partition);
    if (isAuto(partition) || partition === OWN_TABLES) return setForGoal(goal, metric.name);
    throw badOption(
      `with alike tiles or "?", this search has tables of its own, and can't use the partition ${quote(partition)}`,
    );
  },
  setOfKey: (key) => {
    const [, width, height, multi, picture, goalPart] =
      /^(\d)x(\d\d?)-(multi-)?goal-([a-y_]+)(?:\/(.+))?$/.exec(key) ?? [];
    const size = sizeInKey(width, height);
    const goal = size && goalOfPicture(size, picture);
    const own = goalPart === undefined ? goal : goalOfKey(goalPart);
    if (!own || own.isExact || cellCount(own) > MAX_CELLS) return undefined;
    return (goalPart === undefined ? setOf : setForGoal)(own, multi ? 'multi' : undefined);
  },
  tableOfKey: abstractionOfKey,
  KernelStack: GeneralStack,
  openBuilder: async (tables, threads) =>
    new (await import('./builder.js')).LooseBuilder(tables as Abstraction[], threads),
  verifier: async () => (await import('./verify.js')).verifyAbstraction as Verifier,
};
