import { goalNamedBy } from '../goal-names.js';
import { type Role, roleOf } from '../labels.js';
import { opensBoards } from './brackets.js';
import { holdsBoard, isMostlyCells, plainItem, tokensOf } from './typed-line.js';

/* Finds the names in a typed line: `start = …`, `Goal state: …`, or a heading that stands alone. */

export interface Named {
  readonly name: string;
  readonly role: Role;
  /** Where the name starts in the line, and where its value does. */
  readonly start: number;
  readonly end: number;
}

const WORDS = String.raw`(?:[a-z_$][\w$.-]{1,40} {1,8}){0,7}[a-z_$][\w$.-]{0,40}`;
const GLOSS = String.raw`(?: \((?=[^()]{0,40}(?:[a-z]{2}|\dx\d))[^()]{1,40}\))?`;
const WITH_SIGN = new RegExp(
  String.raw`(?<![\w$])["']?(${WORDS}(?: ?#?\d{1,9})?)${GLOSS}["'*]{0,2}\s{0,40}(:=|=>|<-|->|-(?= [\d[(])|[:=])(?:\*\*)?`,
  'gi',
);
const WITHOUT_SIGN = /^\W{0,20}([a-z][a-z_ ]{1,60}?)["']?[\s,;|]+(?=["']?([\d[({]|[x_*.]\W|(first|last|snail)\W*$))/i;
const HEADING = new RegExp(
  String.raw`^[^\w[({]{0,40}(?:\d{1,3}[.)-]? ?)?\[?(${WORDS}(?: ?#?\d{1,3})?)${GLOSS}(?:, [a-z][\w ]{1,40})?[^\w[({]*$`,
  'i',
);

/** A number of moves to beat, as in "Target: 30 moves", is no goal to reach. */
function isChallenge(value: string): boolean {
  return /\d *(moves|steps|seconds|minutes)\b/i.test(value) && !holdsBoard(value);
}

function startsBoard(value: string): boolean {
  if (plainItem(value, 1)) return true;
  const tokens = tokensOf(value).filter(Boolean);
  return holdsBoard(value) || (tokens.length > 1 && tokens.every((token) => isMostlyCells([token])));
}

/** In code, the words before a name are its type, as in `final int start`. */
function roleOfDeclared(name: string): Role | undefined {
  const whole = roleOf(name);
  return whole === 'goal' ? whole : (roleOf(name.slice(name.lastIndexOf(' ') + 1)) ?? whole);
}

/** The role of a name that has this value, unless the two are something else, such as "Puzzle: easy". */
function roleWith(name: string, sign: string, value: string): Role | undefined {
  const role = sign === '=' ? roleOfDeclared(name) : roleOf(name);
  if (role === 'goal') return isChallenge(value) ? undefined : role;
  if (opensBoards(value) || (sign === '=' && value.trim() === '')) return role ?? 'board';
  return role && startsBoard(value) ? role : undefined;
}

function headingOf(text: string, latin: string): Named | undefined {
  const found = HEADING.exec(latin)?.[1];
  const name = found && text.slice(latin.indexOf(found)).slice(0, found.length);
  const role = name === undefined ? undefined : roleOf(name);
  // "Here is the goal" may announce one, and "Target practice" does not.
  const isTitle = role === 'perhaps' && /(goal|target) +(?!state|board|config)[a-z]{2}/i.test(name ?? '');
  return name && role && !isTitle ? { name, role, start: 0, end: text.length } : undefined;
}

export function namesIn(text: string): Named[] {
  // Hex digits and x are cells.
  if (!/[g-wyz=\xc0-\uffff]/i.test(text)) return [];
  // The patterns find a name in any script by the same text with a z for each of its letters.
  const latin = /[^ -~]/.test(text) ? text.replace(/(?=[\xc0-\ud7ff])\p{L}/gu, 'z') : text;
  const signed = /[:=-]/.test(text) ? [...latin.matchAll(WITH_SIGN)] : [];
  const names = signed.flatMap(({ 0: all, 1: found, 2: sign, index: start }, place) => {
    const end = start + all.length;
    const name = text.slice(start + all.indexOf(found)).slice(0, found.length);
    const role = roleWith(name, /=|<-/.test(sign) ? '=' : ':', text.slice(end, signed[place + 1]?.index));
    return role ? [{ name, role, start, end }] : [];
  });
  if (names.length > 0) return names;

  const [all = '', found = ''] = WITHOUT_SIGN.exec(latin) ?? [];
  const name = text.slice(all.indexOf(found)).slice(0, found.length);
  const role = name ? roleOf(name) : undefined;
  const value = text.slice(all.length);
  const isNamed = role === 'goal' && goalNamedBy(value) !== undefined;
  if (role && role !== 'board' && (isNamed || opensBoards(value) || startsBoard(value)))
    return [{ name, role, start: 0, end: all.length }];
  const heading = headingOf(text, latin);
  return heading ? [heading] : [];
}
