import { badOption, setOption } from '../puzzle/errors.js';
import type { Goal } from '../puzzle/goal.js';
import { hasAlikeTiles } from '../puzzle/kinds.js';
import { metricFor, metricOf } from '../puzzle/metric.js';
import type { Notice } from '../runtime/progress.js';
import { SEARCH_KINDS } from '../search/kinds.js';
import {
  checkValues,
  isGiven,
  OPTIONS,
  type OptionName,
  type PlanOptions,
  type SearchOptions,
  tricksIn,
} from '../search/options.js';
import type { Plan } from '../search/search.js';

/** The first reason why some options can't go together on any board, if there is one. */
export function refusalOf(options: PlanOptions): string | undefined {
  for (const kind of SEARCH_KINDS) {
    const reasons = kind.refusals(options);
    for (const name in reasons)
      if (reasons[name as OptionName] && isGiven(options, name as OptionName))
        return reasons[name as OptionName] as string;
  }
  return undefined;
}

/** Refuses options that no board could make sense of. */
export function checkSearchOptions(options: PlanOptions): void {
  checkValues(options);
  const reason = refusalOf(options);
  if (reason) throw badOption(reason);
}

function planByKind(goal: Goal, options: PlanOptions): Plan {
  for (const kind of SEARCH_KINDS) {
    const plan = kind.plan(goal, options, planByKind);
    if (plan) return plan;
  }
  throw new Error('no kind of search has a plan');
}

const NAMES = Object.keys(OPTIONS) as OptionName[];

/** A note for each option that is given and not honoured, and for each trick that the search doesn't have. */
function noticesOn({ honours, title: call }: Plan, options: PlanOptions): Notice[] {
  return NAMES.filter((name) => isGiven(options, name)).flatMap((name): Notice | Notice[] => {
    if (name === 'without') {
      const idle = tricksIn(options.without).filter((trick) => !honours.without?.includes(trick));
      return idle.length > 0 ? { code: 'unused-option', name, value: idle.join(), call } : [];
    }
    if (name in honours) return [];
    const usesNoTables = name === 'partition' && honours.heuristic && honours.heuristic !== 'tables';
    return usesNoTables ? { code: 'partition-unused' } : { code: 'unused-option', name, call };
  });
}

/** Empty, unless a search's counts are to be compared. Such a search is a family by itself. */
export function countingKey({ stats, without, partition, algorithm, heuristic }: PlanOptions): string {
  const tricks = tricksIn(without);
  return stats || tricks.length > 0 ? ` ${JSON.stringify([stats, tricks, partition, algorithm, heuristic])}` : '';
}

/** Empty, unless only some of a board's solutions count. What is proven of those holds for no other search. */
export function stagingKey({ stages = [], lock }: Pick<SearchOptions, 'stages' | 'lock'>): string {
  return stages.length > 0 || lock ? ` ${JSON.stringify([stages, Boolean(lock)])}` : '';
}

/** The names of stored checkpoints are made of this, so it must not change. */
function familyOf(options: PlanOptions): string {
  const weight = isGiven(options, 'weight') ? ` weight ${options.weight}` : '';
  return `${options.all === true}${metricOf(options).name ?? ''}${countingKey(options)}${weight}${stagingKey(options)}`;
}

/** A plan, with what follows from the options that it honours. */
export interface CheckedPlan extends Plan {
  readonly notices: readonly Notice[];
  /** Two runs are of one search if they have the same id, and only then do their counts add up. */
  readonly id: string;
  /** Searches of one family can take up what another has proven. */
  readonly family: string;
}

/** A batch has one frozen set of options. */
let latest: { readonly goal: Goal; readonly options: PlanOptions; readonly plan: CheckedPlan } | undefined;

/** How the boards of a goal are searched. It is decided here, and nowhere else. */
export function planFor(goal: Goal, options: PlanOptions): CheckedPlan {
  if (latest?.goal === goal && latest.options === options) return latest.plan;
  checkSearchOptions(options);
  if (options.notation === 'numbers' && hasAlikeTiles(goal.tiles))
    throw badOption("numbers can't tell alike tiles apart", setOption('notation', 'words'));
  metricFor(goal, options);
  const chosen = planByKind(goal, options);
  const { honours } = chosen;
  const counted = NAMES.filter((name) => !OPTIONS[name].perRun && isGiven(honours, name));
  const plan = {
    ...chosen,
    notices: noticesOn(chosen, options),
    id: counted.map((name) => `${name}=${honours[name]}`).join(' '),
    family: familyOf(options),
  };
  if (Object.isFrozen(options) && typeof options.partition !== 'object' && typeof options.cost !== 'object')
    latest = { goal, options, plan };
  return plan;
}
