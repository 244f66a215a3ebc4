import { MAX_CELLS } from '../../kernel/layout.js';
import { MAX_SLIDE_CELLS } from '../../kernel/slide-layout.js';
import { assignmentCount, MAX_ASSIGNMENTS } from '../../puzzle/assignments.js';
import { badOption, quote } from '../../puzzle/errors.js';
import { GOAL_NAMES, type Goal, namedGoal } from '../../puzzle/goal.js';
import { ANY } from '../../puzzle/kinds.js';
import { cellCount, sizeName } from '../../puzzle/size.js';
import { checkCells, isAuto, type TableKind, type TableSet, type Verifier } from '../kind.js';
import { distinct, domainOf, sizeInKey } from '../table.js';
import type { Views } from '../work-area.js';
import { abstractionOfKey, BLANK } from './abstraction.js';
import { goalOfPicture, pictureOf, projectionsOf } from './choice.js';
import { LooseHeuristic } from './lookup.js';

/* Tables for goals with alike tiles or open cells, in either metric. They are read outside the kernel. */

/** Their name, in the place of a partition's. */
export const OWN_TABLES = 'goal';

interface LooseViews extends Views {
  /** Of each table, in the order of the goal's projections. */
  readonly addresses: readonly number[];
}

function setOf(goal: Goal, metric: 'multi' | undefined): TableSet {
  const { width, height, picture } = pictureOf(goal);
  const domain = domainOf({ width, height, blankHome: picture.lastIndexOf(BLANK) }, metric);
  const tables = projectionsOf(goal, metric).map(({ abstraction }) => abstraction);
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
    lay: (arena, without): LooseViews => {
      const addresses = tables.map((table) => arena.addressOf(table));
      return { domain, without, records: new Uint8Array(0), nodeBytes: 0, maxDepth: 0, automaton: 0, addresses };
    },
    heuristic: (views, area, own) =>
      new LooseHeuristic(own, projectionsOf(own, metric), (views as LooseViews).addresses, area),
  };
}

export const LOOSE: TableKind = {
  serves: (goal) => !goal.isExact,
  isDefault: (goal, { slides }) =>
    cellCount(goal) <= (slides && assignmentCount(goal) <= MAX_ASSIGNMENTS ? MAX_SLIDE_CELLS : MAX_CELLS),
  setFor: (goal, metric, partition) => {
    checkCells(goal, MAX_CELLS, partition);
    if (isAuto(partition) || partition === OWN_TABLES) return setOf(goal, metric.name);
    throw badOption(
      `with alike tiles or "?", this search has tables of its own, and can't use the partition ${quote(partition)}`,
    );
  },
  setOfKey: (key) => {
    const [, width, height, multi, picture] = /^(\d)x(\d\d?)-(multi-)?goal-([a-y_]+)$/.exec(key) ?? [];
    const size = sizeInKey(width, height);
    const goal = size && goalOfPicture(size, picture);
    return goal && !goal.isExact ? setOf(goal, multi ? 'multi' : undefined) : undefined;
  },
  tableOfKey: abstractionOfKey,
  openBuilder: () => import('./builder.js'),
  verifier: async () => (await import('./verify.js')).verifyAbstraction as Verifier,
};
