import { hasAlikeTiles } from '../puzzle/kinds.js';
import { formatMoves, type Notation, nameMoves } from '../text/notation.js';
import { element, make, reveal, setEnabled } from './dom.js';
import type { Solution } from './solution.js';
import { capitalized, counted } from './wording.js';

const GROUP = 5;
/** A long solution shows only the moves around the present one. */
const SHOWN_MOVES = 16 * GROUP;

/** A solution's moves, five to a line, in the chosen notation, under the names of their stages. */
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
    const { start, path, metric } = solution;
    const numbers = this.choice.options[1];
    numbers.disabled = hasAlikeTiles(start.tiles);
    if (numbers.disabled && numbers.selected) this.choice.value = 'words';
    this.solution = solution;
    this.names = nameMoves(start, path, this.notation, metric);
  }

  /** Marks the move that comes next after so many. */
  mark(step: number): void {
    const { names } = this;
    const { stages, metric } = this.solution;
    this.step = step;
    const first = Math.floor(Math.min(step, Math.max(names.length - 1, 0)) / SHOWN_MOVES) * SHOWN_MOVES;
    const end = Math.min(first + SHOWN_MOVES, names.length);
    const lines: HTMLElement[] = [];
    for (let at = first; at < end; ) {
      const stage = stages.find((each) => each.end > at);
      if (stage && (at === stage.first || at === first)) {
        const heading = `${capitalized(stage.name)}: ${counted(stage.end - stage.first, metric)}`;
        lines.push(Object.assign(make('li', heading), { className: 'stage' }));
      }
      const group = names.slice(at, Math.min(at + GROUP, stage?.end ?? end, end));
      const moves = group.flatMap((name, index) => [make(at + index === step ? 'mark' : 'span', name), ' ']);
      lines.push(Object.assign(make('li', make('div', ...moves)), { value: at + 1 }));
      at += group.length;
    }
    if (end < names.length) lines.push(Object.assign(make('li', `and ${names.length - end} more`), { value: end + 1 }));
    this.root.replaceChildren(...lines);
  }

  private async copy(): Promise<void> {
    const button = element('copy');
    const { start, path, metric } = this.solution;
    const moves = formatMoves(start, path, this.notation, metric);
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

function summaryOf({ length, lowerBound, isShortest, stages, metric }: Solution): string {
  const count = `${counted(length, metric)}${stages.length > 0 ? ' line by line' : ''}`;
  return isShortest
    ? `${count}, proven shortest.`
    : `${count}, not proven shortest. No solution has fewer than ${lowerBound}.`;
}

/** The controls that play a solution. */
export class Player {
  solution: Solution | undefined;
  place = 0;
  private timer: number | undefined;
  private readonly slider = element<HTMLInputElement>('slider');
  private readonly list = new MoveList();

  /** `onPlace` hears of the moves that these controls make. */
  constructor(private readonly onPlace: (solution: Solution, from: number, to: number) => void) {
    const jump = (moves: number): void => {
      this.pause();
      this.goTo(moves);
    };
    element('back').onclick = (): void => jump(this.movesAt(this.place - 1));
    element('forward').onclick = (): void => jump(this.movesAt(this.place) + 1);
    element('play').onclick = (): void => (this.timer === undefined ? this.play() : this.pause());
    this.slider.oninput = (): void => jump(this.slider.valueAsNumber);
  }

  private movesAt(place: number): number {
    return this.solution?.movesAt(place) ?? 0;
  }

  open(solution: Solution | undefined): void {
    this.pause();
    // Controls that vanish must not take the keyboard's focus with them.
    if (!solution && element('controls').contains(document.activeElement))
      element('board').focus({ preventScroll: true });
    this.solution = solution;
    for (const id of ['solution', 'controls']) element(id).hidden = !solution;
    if (!solution) return;
    element('summary').textContent = summaryOf(solution);
    this.slider.max = String(solution.length);
    this.list.open(solution);
    this.mark(0);
  }

  mark(place: number): void {
    const [made, length] = [this.movesAt(place), this.solution?.length ?? 0];
    this.place = place;
    this.slider.value = String(made);
    element('step').textContent = `${made} / ${length}`;
    setEnabled(element('back'), place > 0);
    setEnabled(element('forward'), made < length);
    this.list.mark(made);
  }

  private goTo(moves: number): void {
    const { solution, place } = this;
    if (!solution) return;
    if (moves >= solution.length) this.pause();
    this.mark(solution.placeAfter(moves));
    this.onPlace(solution, place, this.place);
  }

  private play(): void {
    const length = this.solution?.length ?? 0;
    if (this.movesAt(this.place) === length) this.goTo(0);
    this.timer = window.setInterval(
      () => this.goTo(this.movesAt(this.place) + 1),
      length > 300 ? STEP_MS / 4 : STEP_MS,
    );
    element('play').textContent = 'Pause';
    // A screen reader could not keep up with every move.
    element('status').setAttribute('aria-live', 'off');
    reveal('play-area');
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    element('play').textContent = 'Play';
    element('status').removeAttribute('aria-live');
  }
}
