import { type Goal, toGoal } from '../../puzzle/goal.js';
import { ANY, goalFault } from '../../puzzle/kinds.js';
import type { Metric } from '../../puzzle/metric.js';
import { cellCount, cellDistance, type Size } from '../../puzzle/size.js';
import {
  type Abstraction,
  abstractionFor,
  BACKGROUND,
  BLANK,
  entriesFor,
  LETTERS,
  MAX_ENTRIES,
  type Turned,
  turned,
} from './abstraction.js';
import { MAX_TABLES } from './layout.js';

/** How a board with some goal maps to an abstraction. */
export interface Projection {
  readonly abstraction: Abstraction;
  /** The abstraction's cell for each of the goal's, and its colour for each of the goal's tiles, or -1. */
  readonly cells: readonly number[];
  readonly colours: readonly number[];
}

/** The kinds, each as its cells, that a table is to see, in the colours of its lists. */
type Choice = readonly (readonly number[])[];

function marksOf(goal: Goal, choice: Choice): string[] {
  const marks: string[] = goal.kindAt.map((_, cell) => (goal.blankHomes.includes(cell) ? BLANK : BACKGROUND));
  for (const [colour, cells] of choice.entries()) for (const cell of cells) marks[cell] = LETTERS[colour];
  return marks;
}

function kindsIn(goal: Goal): number[][] {
  const cellsOf = (kind: number): number[] => [...goal.kindAt.keys()].filter((cell) => goal.kindAt[cell] === kind);
  return [...new Set(goal.kindAt)].filter((kind) => kind !== goal.kindOf[0]).map(cellsOf);
}

/** One table sees all kinds if it can. Else each takes the least seen kinds, nearest first, while they fit. */
function choose(goal: Goal): Choice[] {
  const fits = (choice: Choice): boolean =>
    entriesFor(
      cellCount(goal),
      choice.map(({ length }) => length),
    ) <= MAX_ENTRIES;
  const home = goal.blankHomes.at(-1) as number;
  const between = (cell: number, cells: readonly number[]): number =>
    cells.reduce((sum, other) => sum + cellDistance(goal.width, cell, other), 0) / cells.length;
  const all = kindsIn(goal);
  if (fits(all)) return [all];
  const kinds = all.filter((kind) => fits([kind])).sort((a, b) => between(home, b) - between(home, a));
  const choices = new Map<string, Choice>();
  const seen = new Map(kinds.map((kind) => [kind, 0]));
  const started = new Set<number[]>();
  while (choices.size < MAX_TABLES && started.size < kinds.length) {
    const [first] = kinds
      .filter((kind) => !started.has(kind))
      .sort((a, b) => Number(seen.get(a)) - Number(seen.get(b)));
    started.add(first);
    const cost = (kind: number[]): number =>
      kind === first ? -1 : between(first[0], kind) + cellCount(goal) * Number(seen.get(kind));
    const choice: number[][] = [];
    for (const kind of kinds.toSorted((a, b) => cost(a) - cost(b))) if (fits([...choice, kind])) choice.push(kind);
    for (const kind of choice) seen.set(kind, Number(seen.get(kind)) + 1);
    choices.set(String(choice.flat().sort()), choice);
  }
  return choices.size > 0 ? [...choices.values()] : [[]];
}

/** The picture is the same for all goals that have the same tables. */
export function pictureOf(goal: Goal): Turned {
  return turned(goal, marksOf(goal, kindsIn(goal)));
}

/** A goal with a picture's kinds. */
export function goalOfPicture(size: Size, picture: string): Goal | undefined {
  const blank = picture.indexOf(BLANK) === picture.lastIndexOf(BLANK) ? 0 : ANY;
  const tiles = [...picture].map((mark) => (mark === BLANK ? blank : LETTERS.indexOf(mark) + 1));
  return tiles.length === cellCount(size) && !goalFault(tiles) ? toGoal(tiles, size) : undefined;
}

/** A goal's tables are chosen for its picture, so that all goals with that picture share them. */
export function projectionsOf(goal: Goal, metric: Metric): Projection[] {
  const whole = pictureOf(goal);
  const drawn = goalOfPicture(whole, whole.picture) as Goal;
  return choose(drawn).map((choice): Projection => {
    const marks = marksOf(drawn, choice);
    const upright = turned(drawn, marks);
    const colourOf = (kind: number): number =>
      LETTERS.indexOf(upright.letters.get(marks[whole.cells[kind]]) ?? BACKGROUND);
    return {
      abstraction: abstractionFor(upright, metric),
      cells: whole.cells.map((cell) => upright.cells[cell]),
      colours: goal.kindOf.map(colourOf),
    };
  });
}
