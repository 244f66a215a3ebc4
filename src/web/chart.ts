import { heuristic } from '../browser/index.js';
import { element, make } from './dom.js';
import { boardAfter, isShortest, type Route } from './route.js';

const AREA = { left: 38, right: 428, top: 8, bottom: 166 };
const MAX_POINTS = 150;

function shape(tag: string, attributes: Record<string, string | number>, text = ''): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** The two bounds and the true distance, along a solution. */
export class Chart {
  private route: Route | undefined;
  private readonly cursor = shape('line', { class: 'cursor', y1: AREA.top, y2: AREA.bottom });

  private x(step: number): number {
    return AREA.left + ((AREA.right - AREA.left) * step) / (this.route?.moves.length ?? 1);
  }

  async draw(route: Route | undefined): Promise<void> {
    this.route = route;
    element('chart').hidden = true;
    const length = route?.moves.length;
    if (!route || !length) return;
    const count = Math.min(length, MAX_POINTS);
    const steps = Array.from({ length: count + 1 }, (_, index) => Math.round((index * length) / count));
    const values = await Promise.all(steps.map((step) => heuristic(boardAfter(route, step))));
    if (this.route !== route) return;

    const y = (value: number): number => AREA.bottom - ((AREA.bottom - AREA.top) * value) / length;
    const series = [
      {
        kind: 'distance',
        name: isShortest(route) ? 'True distance' : 'Moves left',
        points: steps.map((step) => length - step),
      },
      {
        kind: 'bound',
        name: values[0].partition ? "Tables' bound" : 'Linear conflict',
        points: values.map(({ value }) => value),
      },
      { kind: 'manhattan', name: 'Manhattan distance', points: values.map(({ manhattan }) => manhattan) },
    ];
    const ticks = [...new Set([0, Math.round(length / 2), length])];
    element('plot').replaceChildren(
      shape(
        'title',
        {},
        `Distances along the solution. At the start: ${series.map(({ name, points }) => `${name} ${points[0]}`).join(', ')}.`,
      ),
      ...ticks.flatMap((tick) => [
        shape('line', { x1: AREA.left, x2: AREA.right, y1: y(tick), y2: y(tick) }),
        shape('text', { x: AREA.left - 6, y: y(tick) + 4, 'text-anchor': 'end' }, String(tick)),
        shape(
          'text',
          { x: this.x(tick), y: AREA.bottom + 17, 'text-anchor': tick === length ? 'end' : 'middle' },
          tick === length ? `move ${tick}` : String(tick),
        ),
      ]),
      ...series.toReversed().map(({ kind, points }) =>
        shape('polyline', {
          class: kind,
          points: points.map((value, index) => `${this.x(steps[index])},${y(value)}`).join(' '),
        }),
      ),
      this.cursor,
    );
    element('legend').replaceChildren(
      ...series.map(({ kind, name }) => Object.assign(make('span', name), { className: kind })),
    );
    element('chart').hidden = false;
  }

  mark(step: number): void {
    for (const name of ['x1', 'x2']) this.cursor.setAttribute(name, String(this.x(step) || AREA.left));
  }
}
