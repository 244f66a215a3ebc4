import { nounFor } from '../puzzle/words.js';
import { element, make, setEnabled } from './dom.js';
import { isShortest, type Route } from './route.js';

const STEP_MS = 220;
/** A long solution shows only the moves around the present one. */
const SHOWN_MOVES = 160;

/** The controls that play a solution. */
export class Player {
  route: Route | undefined;
  step = 0;
  private timer: number | undefined;
  private readonly slider = element<HTMLInputElement>('slider');

  constructor(private readonly onStep: (route: Route, step: number) => void) {
    element('back').onclick = (): void => this.jump(this.step - 1);
    element('forward').onclick = (): void => this.jump(this.step + 1);
    element('play').onclick = (): void => (this.playing ? this.pause() : this.play());
    element('copy').onclick = (): Promise<void> => this.copy();
    this.slider.oninput = (): void => this.jump(this.slider.valueAsNumber);
  }

  get playing(): boolean {
    return this.timer !== undefined;
  }

  open(route: Route | undefined): void {
    this.pause();
    this.route = route;
    element('solution').hidden = !route;
    if (!route) return;
    const count = `${route.moves.length} ${nounFor(route.moves.length, 'move')}`;
    element('summary').textContent = isShortest(route)
      ? `${count}, proven shortest.`
      : `${count}, not proven shortest. No solution has fewer than ${route.lowerBound}.`;
    this.slider.max = String(route.moves.length);
    this.goTo(0);
  }

  private goTo(wanted: number): void {
    const { route } = this;
    if (!route) return;
    const { moves } = route;
    const step = Math.max(0, Math.min(wanted, moves.length));
    this.step = step;
    if (step === moves.length) this.pause();
    this.slider.value = String(step);
    element('step').textContent = `${step} / ${moves.length}`;
    setEnabled(element('back'), step > 0);
    setEnabled(element('forward'), step < moves.length);
    const first = Math.floor(Math.min(step, Math.max(moves.length - 1, 0)) / SHOWN_MOVES) * SHOWN_MOVES;
    const end = first + SHOWN_MOVES;
    element('moves').replaceChildren(
      (first > 0 ? '…' : '') + moves.slice(first, step),
      make('mark', moves.slice(step, step + 1)),
      moves.slice(step + 1, end) + (end < moves.length ? '…' : ''),
    );
    this.onStep(route, step);
  }

  jump(step: number): void {
    this.pause();
    this.goTo(step);
  }

  private play(): void {
    const length = this.route?.moves.length ?? 0;
    if (this.step === length) this.goTo(0);
    this.timer = window.setInterval(() => this.goTo(this.step + 1), length > 300 ? STEP_MS / 4 : STEP_MS);
    element('play').textContent = 'Pause';
    // A screen reader could not keep up with every move.
    element('status').setAttribute('aria-live', 'off');
  }

  private pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    element('play').textContent = 'Play';
    element('status').removeAttribute('aria-live');
  }

  private async copy(): Promise<void> {
    const button = element('copy');
    const moves = this.route?.moves ?? '';
    try {
      await navigator.clipboard.writeText(moves);
      button.textContent = 'Copied';
    } catch {
      // Without HTTPS there is no clipboard, so the moves are selected for the user to copy.
      element('moves').textContent = moves;
      getSelection()?.selectAllChildren(element('moves'));
      button.textContent = 'Selected';
    }
    setTimeout(() => button.replaceChildren('Copy'), 1500);
  }
}
