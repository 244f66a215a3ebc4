import { codeOf } from '../puzzle/errors.js';
import { pause, runToEnd } from '../runtime/steps.js';
import type { Attempt, Work } from '../search/beam/attempt.js';
import type { Room } from '../search/beam/room.js';
import { type Stint, workOnBeam } from '../search/beam/stint.js';
import type { Crew } from './crew.js';
import type { Platform } from './platform.js';
import type { Rooms } from './rooms.js';

/** A thread works on a beam for this long before it reports. */
const STINT_MS = 15;
/** Less memory than this is not shared out between beams. */
const LEAST_LANE_MB = 32;

interface Lane {
  readonly room: Room;
  attempt?: Attempt;
  /** Of that attempt. */
  nodes: number;
  /** While a thread has it. */
  stint?: Promise<void>;
}

/** There is a solution without the beam. */
function skipIfTooLarge(error: unknown): void {
  if (codeOf(error) !== 'OUT_OF_MEMORY') throw error;
}

/** Runs a shortener's attempts, as many at once as there are threads. */
export class Lanes {
  readonly count: number;
  nodes = 0;
  /** On all threads together. */
  workMs = 0;
  private lanes: Lane[] = [];
  private waiting = false;
  private halted = false;
  private failure: { readonly error: unknown } | undefined;

  constructor(
    private readonly platform: Platform,
    private readonly crew: Crew,
    private readonly rooms: Rooms,
    memoryLimitMb: number,
  ) {
    const { count, sharesMemory } = platform.threads;
    this.count = Math.max(1, Math.min(sharesMemory ? count : 1, Math.floor(memoryLimitMb / LEAST_LANE_MB)));
  }

  private timed<Result>(work: () => Result): Result {
    const start = this.platform.clock.now();
    const result = work();
    this.workMs += this.platform.clock.now() - start;
    return result;
  }

  private async start(attempt: Attempt): Promise<void> {
    let lane = this.lanes.find((each) => !each.attempt);
    if (!lane) {
      lane = { room: await this.rooms.take(), nodes: 0 };
      this.lanes.push(lane);
    }
    const { room } = lane;
    this.timed(() => room.start(attempt));
    lane.attempt = attempt;
    lane.nodes = 0;
  }

  private accept(lane: Lane, { ended, nodes, ms }: Stint): void {
    if (this.halted) return;
    this.nodes += nodes;
    lane.nodes += nodes;
    this.workMs += ms;
    if (!ended) return;
    this.timed(() => lane.attempt?.accept({ ...lane.room.finding(), nodes: lane.nodes }));
    lane.attempt = undefined;
  }

  private async send(lane: Lane, maxMs: number): Promise<void> {
    try {
      this.accept(lane, await this.crew.runBeam(lane.room, maxMs));
    } catch (error) {
      this.failure = { error };
    }
    lane.stint = undefined;
  }

  /** Works for a short while, and at most about so long. Returns whether the work is done. */
  async advance(work: Work, ms: number): Promise<boolean> {
    await pause();
    if (this.halted) return false;
    if (this.failure) throw this.failure.error;
    const busy = this.lanes.filter((lane) => lane.attempt);
    this.waiting &&= busy.length > 0;
    if (!this.waiting && busy.length < this.count) {
      const { done, value } = this.timed(() => work.next());
      if (value === 'wait') this.waiting = true;
      else if (value) await this.start(value).catch(skipIfTooLarge);
      return done === true;
    }
    // A beam by itself stays on this thread, so that easy work starts no other.
    if (busy.length === 1 && !busy[0].stint) {
      this.accept(busy[0], runToEnd(workOnBeam(busy[0].room, 0, this.platform.clock)));
      return false;
    }
    await Promise.race(busy.map((lane) => (lane.stint ??= this.send(lane, Math.min(ms, STINT_MS)))));
    return false;
  }

  /** Gives the rooms back, each once no thread is in it. */
  close(): void {
    this.halted = true;
    for (const { room, stint } of this.lanes.splice(0)) {
      if (stint) void stint.then(() => this.rooms.giveBack(room));
      else this.rooms.giveBack(room);
    }
  }
}
