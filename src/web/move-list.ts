import { hasAlikeTiles } from '../puzzle/kinds.js';
import { formatMoves, type Notation, nameMoves } from '../text/notation.js';
import { element, make } from './dom.js';
import type { Solution } from './puzzle.js';

const GROUP = 5;
/** A long solution shows only the moves around the present one. */
const SHOWN_MOVES = 16 * GROUP;

/** A solution's moves, five to a line, in the chosen notation. */
export class MoveList {
  private readonly root = element('moves');
  private readonly choice = element<HTMLSelectElement>('notation');
  private solution!: Solution;
  private names: readonly string[] = [];
  private step = 0;

  constructor() {
    element('copy').onclick = (): Promise<void> => this.copy();
    this.choice.onchange = (): void => {
      this.open(this.solution);
      this.mark(this.step);
    };
  }

  private get notation(): Notation {
    return this.choice.value as Notation;
  }

  open(solution: Solution): void {
    const { start, hint, metric } = solution;
    const numbers = this.choice.options[1];
    numbers.disabled = hasAlikeTiles(start.tiles);
    if (numbers.disabled && numbers.selected) this.choice.value = 'words';
    this.solution = solution;
    this.names = nameMoves(start, hint.moves, this.notation, metric);
  }

  /** Marks the move that comes next after so many. */
  mark(step: number): void {
    const { names } = this;
    this.step = step;
    const first = Math.floor(Math.min(step, Math.max(names.length - 1, 0)) / SHOWN_MOVES) * SHOWN_MOVES;
    const end = Math.min(first + SHOWN_MOVES, names.length);
    const lines: HTMLElement[] = [];
    for (let at = first; at < end; at += GROUP) {
      const moves = names
        .slice(at, at + GROUP)
        .flatMap((name, index) => [make(at + index === step ? 'mark' : 'span', name), ' ']);
      lines.push(Object.assign(make('li', make('div', ...moves)), { value: at + 1 }));
    }
    if (end < names.length) lines.push(Object.assign(make('li', `and ${names.length - end} more`), { value: end + 1 }));
    this.root.replaceChildren(...lines);
  }

  private async copy(): Promise<void> {
    const button = element('copy');
    const { start, hint, metric } = this.solution;
    const moves = formatMoves(start, hint.moves, this.notation, metric);
    try {
      await navigator.clipboard.writeText(moves);
      button.textContent = 'Copied';
    } catch {
      // Without HTTPS there is no clipboard, so the moves are selected for the user to copy.
      this.root.replaceChildren(make('li', moves));
      getSelection()?.selectAllChildren(this.root);
      button.textContent = 'Selected';
    }
    setTimeout(() => button.replaceChildren('Copy'), 1500);
  }
}
