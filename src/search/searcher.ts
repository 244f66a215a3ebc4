import type { Clock, Steps } from '../runtime/steps.js';
import type { Views } from '../tables/views.js';
import { type Chunk, type ChunkReport, emptyChunkReport, putReport, tasksIn } from './chunk.js';
import { trackCount } from './stack.js';
import { Stacks } from './stacks.js';
import type { Report, Task } from './task.js';
import { Track } from './track.js';
import type { WorkArea } from './work-area.js';

/** About a millisecond's work. */
const SLICE_NODES = 50_000;

/** One thread's table search. It runs a task by itself, or the first tasks of many boards side by side. */
export class Searcher {
  private readonly stacks: Stacks;
  /** What the last report left open, which is still on the first stack. */
  private left: (Pick<Task, 'open' | 'mode'> & { readonly views: Views }) | undefined;

  constructor(
    private readonly area: WorkArea,
    private readonly clock: Clock,
  ) {
    this.stacks = new Stacks(area);
  }

  /** Calls `step` with the nodes left in the slice and the time so far, until it returns no nodes. Returns the time. */
  private *inSlices(step: (nodes: number, ms: number) => number | undefined): Steps<number> {
    const { area, clock } = this;
    for (let ms = 0; ; yield) {
      const start = clock.now();
      area.refresh();
      let left: number | undefined = SLICE_NODES;
      while (left !== undefined && left > 0) {
        const nodes = step(left, ms);
        left = nodes === undefined ? undefined : left - nodes;
      }
      ms += clock.now() - start;
      if (left === undefined) return ms;
    }
  }

  *run(views: Views, task: Task): Steps<Report> {
    const { area, left } = this;
    const isLoaded = task.open === left?.open && task.mode === left.mode && views === left.views;
    this.left = undefined;
    const stack = this.stacks.at(0, views);
    let track: Track | undefined;
    const ms = yield* this.inSlices((nodes, spent) => {
      track ??= new Track(stack, views, task, isLoaded);
      return track.tend() && (spent === 0 || spent < task.maxMs)
        ? stack.loops.search(area.address, 1, nodes)
        : undefined;
    });
    const report = (track as Track).report(ms);
    this.left = { open: report.open, mode: task.mode, views };
    return report;
  }

  *runChunk(views: Views, chunk: Chunk): Steps<ChunkReport> {
    const { area, stacks } = this;
    const tasks = tasksIn(chunk, views.place);
    const result = emptyChunkReport();
    const running: ({ readonly track: Track; readonly index: number } | undefined)[] = [];
    let started = 0;
    this.left = undefined;

    /** Keeps a stack at work for as long as there are boards, and time to start them. */
    const tend = (at: number, ms: number): boolean => {
      for (;;) {
        const own = running[at];
        if (own?.track.tend()) return true;
        if (own) putReport(result, own.index, own.track.report(0));
        running[at] = undefined;
        if (started === tasks.length || ms >= chunk.maxMs) return false;
        running[at] = { track: new Track(stacks.at(at, views), views, tasks[started]), index: started++ };
      }
    };
    const most = Math.min(trackCount(views), tasks.length);
    result.ms = yield* this.inSlices((nodes, ms) => {
      let tracks = 0;
      for (let at = 0; at < most; at++) if (tend(at, ms)) tracks = at + 1;
      return tracks > 0 ? stacks.at(0, views).loops.search(area.address, tracks, nodes) : undefined;
    });
    return result;
  }
}
