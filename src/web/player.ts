import { hasAlikeTiles } from '../puzzle/kinds.js';
import { formatMoves, type Notation, nameMoves } from '../text/notation.js';
import { element, make, setEnabled } from './dom.js';
import type { Solution } from './puzzle.js';
import { counted } from './wording.js';

const GROUP = 5;
/** A long solution shows only the moves around the present one. */
const SHOWN_MOVES = 16 * GROUP;

/** A solution's moves, five to a line, in the chosen notation. */
class MoveList {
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

const STEP_MS = 220;

/** The controls that play a solution. */
export class Player {
  solution: Solution | undefined;
  step = 0;
  private timer: number | undefined;
  private readonly slider = element<HTMLInputElement>('slider');
  private readonly list = new MoveList();

  /** `onStep` hears of the steps that these controls make. */
  constructor(private readonly onStep: (solution: Solution, step: number) => void) {
    const jump = (step: number): void => {
      this.pause();
      this.goTo(step);
    };
    element('back').onclick = (): void => jump(this.step - 1);
    element('forward').onclick = (): void => jump(this.step + 1);
    element('play').onclick = (): void => (this.timer === undefined ? this.play() : this.pause());
    this.slider.oninput = (): void => jump(this.slider.valueAsNumber);
  }

  open(solution: Solution | undefined): void {
    this.pause();
    this.solution = solution;
    element('solution').hidden = !solution;
    if (!solution) return;
    const { left, optimal, lowerBound } = solution.hint;
    const count = counted(left, solution.metric);
    element('summary').textContent = optimal
      ? `${count}, proven shortest.`
      : `${count}, not proven shortest. No solution has fewer than ${lowerBound}.`;
    this.slider.max = String(left);
    this.list.open(solution);
    this.mark(0);
  }

  mark(step: number): void {
    const length = this.solution?.moves.length ?? 0;
    this.step = step;
    this.slider.value = String(step);
    element('step').textContent = `${step} / ${length}`;
    setEnabled(element('back'), step > 0);
    setEnabled(element('forward'), step < length);
    this.list.mark(step);
  }

  private goTo(wanted: number): void {
    const { solution } = this;
    if (!solution) return;
    const step = Math.max(0, Math.min(wanted, solution.moves.length));
    if (step === solution.moves.length) this.pause();
    this.mark(step);
    this.onStep(solution, step);
  }

  private play(): void {
    const length = this.solution?.moves.length ?? 0;
    if (this.step === length) this.goTo(0);
    this.timer = window.setInterval(() => this.goTo(this.step + 1), length > 300 ? STEP_MS / 4 : STEP_MS);
    element('play').textContent = 'Pause';
    // A screen reader could not keep up with every move.
    element('status').setAttribute('aria-live', 'off');
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    element('play').textContent = 'Play';
    element('status').removeAttribute('aria-live');
  }
}
