/* What a name says of the board under it. Headings, variables, comments, JSON keys and CSV columns all ask here. */

/**
 * - `goal`: it is the goal, and an error if it can't be read as one.
 * - `perhaps`: a name such as `end`, which means the goal only where it names a board.
 * - `start`: a board that a goal is likely to follow.
 * - `board`: any other board.
 */
export type Role = 'goal' | 'perhaps' | 'start' | 'board';

/**
 * The words of names, English first, in lower case and without accents. Each is a pattern, and may take an `s`. A word
 * that has another common meaning in any language, as `but` and `meta` have, belongs under `end`.
 */
const WORDS = {
  goal: 'goal target objectif cible objetivo obiettivo alvo ziel doel hedef docelow. tujuan цель целев.. 目标 目標 ゴール 목표',
  end: `end ending final finish finished solved solution desired destination dest dst objective expected wanted winning to
    but fin finale finaux arrivee resolu meta destino solucion solucao resuelto deseado fim ende gelost loesung losung
    eind koncow. akhir конечн.. конец финальн.. финиш 最终 最終 终止 結束 结束 终点 完成 終了 최종`,
  start: `start starting initial init begin beginning source src from original current input given scrambled? shuffled
    unsolved initiale depart debut inicial inicio iniziale origen origem anfang ausgang poczatkow. awal
    начальн.. исходн.. начало старт стартов.. 初始 起始 开始 開始 初期 スタート 초기 시작`,
  board: `board state tile puzzle grid position pos configuration config layout arrangement matrix array arr permutation
    problem instance node pattern cell sequence etat grille plateau taquin matrice estado tablero tabuleiro matriz stato
    configuracion configuracao zustand stellung konfiguration brett toestand durum stan keadaan
    состояние позиция доска поле 状态 狀態 状態 棋盘 棋盤 局面 布局 盤面 配置 상태`,
  filler: `the a an my our your is are of for this here enter list str string value self
    l le la du de el del do da di der die das 请输入 的 为 の`,
  // A name with one of these tells about the goal, and is none.
  measure: 'move step length distance depth cost time count reach reached found',
};

function anyOf(words: string): RegExp {
  return new RegExp(`^(${words.replace(/\s+/g, '|')})s?$`);
}

const [GOAL, END, START, BOARD, FILLER, MEASURE] = Object.values(WORDS).map(anyOf);
/** Words written together, as in `goalstate`, and as all are in Chinese and Japanese. */
const UNSPACED = String(Object.values(WORDS)).match(/[\u3040-\ud7af]+/g) ?? [];
const NOUN = `(?:${WORDS.board.replace(/\s+/g, '|')})s?\\b`;
const JOINED = new RegExp(`(?<=[a-z]{3})(?=${NOUN})|${UNSPACED.join('|')}`, 'g');

function wordsOf(name: string): string[] {
  const plain = name.normalize('NFD').replace(/(?<=[a-z])\p{M}+/giu, '');
  const spaced = plain.normalize().replace(/(?<=\p{Ll})(?=\p{Lu})|\P{L}+/gu, ' ');
  return (spaced.toLowerCase().replace(JOINED, ' $& ').match(/\S+/g) ?? []).filter((word) => !FILLER.test(word));
}

function roleOfWords(words: readonly string[]): Role | undefined {
  const qualifiers = words.filter((word) => !BOARD.test(word));
  const has = (kind: RegExp): boolean => qualifiers.some((word) => kind.test(word));
  if (qualifiers.length === 0) return words.length > 0 ? 'board' : undefined;
  if (qualifiers.every((word) => START.test(word))) return 'start';
  if (qualifiers.every((word) => GOAL.test(word) || END.test(word)))
    return has(GOAL) || (qualifiers.length < words.length && !has(/^(solution|to)/)) ? 'goal' : 'perhaps';
  return has(GOAL) && !has(START) && !has(MEASURE) ? 'perhaps' : undefined;
}

/** A long file has the same few names over and over. */
const recentRoles = new Map<string, Role | undefined>();

export function roleOf(name: string): Role | undefined {
  if (recentRoles.has(name) || name.length > 100) return recentRoles.get(name);
  const key = name.replace(/\d+$/, '');
  if (!recentRoles.has(key)) {
    if (recentRoles.size > 256) recentRoles.clear();
    recentRoles.set(key, roleOfWords(wordsOf(key)));
  }
  return recentRoles.get(key);
}
