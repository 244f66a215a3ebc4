import { element, setEnabled } from './dom.js';
import { MoveList } from './move-list.js';
import type { Solution } from './puzzle.js';
import { counted } from './wording.js';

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
