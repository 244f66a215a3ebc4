/** The named goals that are one board each. */
export const EXACT_GOAL_NAMES = ['last', 'first', 'snail'] as const;
export const GOAL_NAMES = [...EXACT_GOAL_NAMES, 'first-row', 'fringe', 'rows'] as const;
export type GoalName = (typeof GOAL_NAMES)[number];

export const GOAL_DESCRIPTIONS: Record<GoalName, string> = {
  last: 'blank at bottom right',
  first: 'blank at top left',
  snail: 'a clockwise spiral',
  'first-row': 'the top row in place',
  fringe: 'the top row and the left column in place',
  rows: 'every tile in its own row, and the blank last',
};

export function isGoalName(text: unknown): text is GoalName {
  return GOAL_NAMES.includes(text as GoalName);
}
