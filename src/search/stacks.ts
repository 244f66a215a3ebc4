import type { Views } from '../tables/views.js';
import { SlideStack } from './slide-stack.js';
import type { KernelStack } from './stack.js';
import { StepStack } from './step-stack.js';
import type { WorkArea } from './work-area.js';

/** The stacks of a work area's tracks. A track has one metric's nodes at a time. */
export class Stacks {
  private readonly stacks: KernelStack[] = [];

  constructor(private readonly area: WorkArea) {}

  at(index: number, { place }: Views): KernelStack {
    const Kind = place.metric ? SlideStack : StepStack;
    if (!(this.stacks[index] instanceof Kind)) this.stacks[index] = new Kind(this.area, index);
    return this.stacks[index];
  }
}
