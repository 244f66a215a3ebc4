import { GOAL_NAMES, type GoalName } from '../puzzle/goal.js';

const GLOSS_WORD = String.raw`goal|state|order(?:ing)?|layout|pattern|shape|solution|shell|spiral|clockwise|blank|zero|korf.?s?|\d+(?:x\d+)?|like|the|a|is|at|in|on|of|for|from|with|all|boards?|below|please|tile|cell|top|bottom|upper|left|right|corner|middle|cent(?:re|er)|first|last`;
/** After a goal's name may come a gloss, but not the rest of a sentence, as in "first try to beat 30 moves". */
const GLOSSES = [
  String.raw`(?:\W+(?:goal|order|layout|pattern|shape|spiral))?\W*$|["'\s]*(?:\([^)]*(?:$|\)(?! *[a-z]))|#|//)`,
  String.raw`(?:(?<=snail)|(?=\W+(?:the |a )?(?:like|blank|zero|clockwise|korf)\b))(?:\W+(?:${GLOSS_WORD}))*\W*$`,
  String.raw`\W+(?:as in|i\.e|like (?:in|korf)|with (?:the |a )?(?:blank|zero))\b|(?<=snail)\W.*\b(?:spiral|clockwise|blank (?:in|at))\b`,
  String.raw` *[^\w ]\W*(?:the |a )?(?:blank|zero|clockwise|like|korf)\b`,
];
const NAMED_GOAL = new RegExp(
  `^[\\s"'*]*(?:the (?=snail))?(${GOAL_NAMES.toReversed().join('|').replace('-', '[- ]')})(?:${GLOSSES.join('|')})`,
  'i',
);

/** The goal that a label's value names, if it names one. */
export function goalNamedBy(value: string): GoalName | undefined {
  return NAMED_GOAL.exec(value)?.[1].toLowerCase().replace(' ', '-') as GoalName | undefined;
}
