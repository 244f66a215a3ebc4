import { Heap } from '../kernel/kernel.js';
import { Room } from '../search/beam/room.js';
import type { Platform } from './platform.js';

const IDLE_MS = 5000;
/** A room of up to this size is not worth giving back. */
const SMALL_BYTES = 16e6;

/** The memories for beams. They are used again, since other threads are slow to let go of one, and go when idle. */
export class Rooms {
  private free: Room[] = [];
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly platform: Platform) {}

  async take(): Promise<Room> {
    return this.free.pop() ?? new Room(await Heap.open('beam', this.platform.threads.sharesMemory));
  }

  giveBack(room: Room): void {
    const isSmall = ({ machine }: Room): boolean => machine.memory.buffer.byteLength <= SMALL_BYTES;
    this.free.push(room);
    if (isSmall(room)) return;
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => {
      this.free = this.free.filter(isSmall);
      this.platform.collectGarbage?.();
    }, IDLE_MS);
    this.idleTimer.unref?.();
  }
}
