import type { GoalName } from '../puzzle/goal.js';
import type { LibraryOption } from '../puzzle/option-names.js';

/** Text with a digit or a `?` may be a board, and text with a goal's name in it may be that goal. */
type GoalText = `${string}${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | '?' | GoalName | 'lines'}${string}`;

/** A goal as it is, unless it is a literal that can be no goal. */
type SpelledGoal<Goal> = Goal extends string
  ? string extends Goal
    ? Goal
    : Lowercase<Goal> extends GoalText
      ? Goal
      : GoalName
  : Goal;

type SpelledStages<Stages> = { [Index in keyof Stages]: SpelledGoal<Stages[Index]> };

type Expected<Given> = {
  [Name in keyof Given]: Name extends 'goal'
    ? SpelledGoal<Given[Name]>
    : Name extends 'stages'
      ? SpelledStages<Given[Name]>
      : Name extends LibraryOption
        ? Given[Name]
        : never;
};

/** The options that a caller has written. They don't compile if one doesn't exist, or if a goal's name is misspelled. */
export type Spelled<Given> = Given extends Expected<Given> ? Given : Expected<Given>;
