import type { Platform } from '../engine/platform.js';
import { engineClosed } from '../puzzle/errors.js';
import { type Size, sizeName } from '../puzzle/size.js';
import { onAbort } from '../runtime/abort.js';
import type { Progress, Watch } from '../runtime/progress.js';
import { Arena } from '../tables/arena.js';
import { bundleOf, bundleOfKey } from '../tables/bundle.js';
import { bytesOf, distinct, type Part } from '../tables/part.js';
import { layViews, partsOf, type ViewPlan, type Views } from '../tables/views.js';
import type { Supplying } from './make.js';
import { ARENA_SPARE_BYTES, checkFits, fillArena, type Order } from './source.js';

/** Plans that are made for one board are seldom needed again. */
const MAX_KEPT_VIEWS = 256;

/** Views, and the arena that they lie in. */
export interface Shelved extends Views {
  readonly arena: Arena;
}

interface Waiter {
  readonly onProgress: Watch['onProgress'];
  leave(error: unknown): void;
}

/** Parts on their way into an arena. That is given up only when nobody waits for it any more. */
interface Delivery {
  readonly arena: Arena;
  readonly keys: ReadonlySet<string>;
  readonly done: Promise<void>;
  readonly waiters: Set<Waiter>;
  readonly cancel: AbortController;
}

const knownOrders = new WeakMap<ViewPlan, Order[]>();

function ordersFor(plan: ViewPlan): Order[] {
  const origin = plan.origin && bundleOfKey(plan.origin);
  if (origin) return [{ bundle: origin, parts: distinct(partsOf(plan)), keep: true }];
  const orders =
    knownOrders.get(plan) ?? plan.views.map(bundleOf).map((bundle) => ({ bundle, parts: bundle.parts, keep: true }));
  knownOrders.set(plan, orders);
  return orders;
}

/** Many calls may share a listener, which hears each event once. One that throws fails only its own calls. */
function tellAll(waiters: ReadonlySet<Waiter>, progress: Progress): void {
  for (const listener of new Set([...waiters].map(({ onProgress }) => onProgress))) {
    try {
      listener?.(progress);
    } catch (error) {
      for (const waiter of [...waiters]) if (waiter.onProgress === listener) waiter.leave(error);
    }
  }
}

/** The one owner of tables in memory. It loads or builds each once, for whichever plans, calls and threads need it. */
export class Shelf {
  private readonly arenas = new Map<string, Arena>();
  private readonly opening = new Map<string, Promise<void>>();
  private readonly deliveries = new Set<Delivery>();
  private readonly views = new Map<string, Shelved>();
  private closed = false;

  checkOpen(): void {
    if (this.closed) throw engineClosed();
  }

  arenaOf(size: Size): Arena | undefined {
    return this.arenas.get(sizeName(size));
  }

  /** The plan's views, if all of its parts are in memory. */
  ifReady(plan: ViewPlan): Shelved | undefined {
    this.checkOpen();
    const known = this.views.get(plan.key);
    if (known) return known;
    const arena = this.arenaOf(plan.place);
    if (!arena || !partsOf(plan).every(({ key }) => arena.find(key))) return undefined;
    const views = { ...layViews(arena, plan), arena };
    if (this.views.size === MAX_KEPT_VIEWS) this.views.clear();
    this.views.set(plan.key, views);
    return views;
  }

  /** Loads what the plan lacks, or builds and stores it, a partition at a time. */
  async get(platform: Platform, plan: ViewPlan, watch: Supplying): Promise<Shelved> {
    for (;;) {
      watch.signal?.throwIfAborted();
      const views = this.ifReady(plan);
      if (views) return views;
      const orders = ordersFor(plan);
      await this.arenaWithRoom(
        platform,
        orders.flatMap(({ parts }) => parts),
      );
      for (const order of orders) await this.fetch(platform, order, watch);
    }
  }

  /** Memory never shrinks, so an arena that is full gives way to a new one. It lives on in the searches that use it. */
  private async arenaWithRoom(platform: Platform, parts: readonly Part[]): Promise<Arena> {
    const old = this.arenaOf(parts[0]);
    const missing = distinct(parts.filter(({ key }) => !old?.find(key)));
    if (old?.heap.hasRoom(bytesOf(missing) + ARENA_SPARE_BYTES)) return old;
    checkFits(distinct(parts));
    // Each memory takes gigabytes of addresses, so the calls that come together must not open one each.
    const name = sizeName(parts[0]);
    const isOwn = !this.opening.has(name);
    const opening = this.opening.get(name) ?? this.open(platform, parts[0]).finally(() => this.opening.delete(name));
    this.opening.set(name, opening);
    await opening;
    this.checkOpen();
    return isOwn ? (this.arenas.get(name) as Arena) : this.arenaWithRoom(platform, parts);
  }

  private async open(platform: Platform, size: Size): Promise<void> {
    const arena = await Arena.open(size, platform.threads.sharesMemory);
    this.checkOpen();
    this.views.clear();
    this.arenas.set(sizeName(size), arena);
  }

  /** Sees to it that the order's parts are in their arena. */
  async fetch(platform: Platform, order: Order, watch: Supplying): Promise<Arena> {
    const arena = await this.arenaWithRoom(platform, order.parts);
    for (;;) {
      watch.signal?.throwIfAborted();
      this.checkOpen();
      const parts = order.parts.filter(({ key }) => !arena.find(key));
      const delivery = [...this.deliveries].find(
        (each) => each.arena === arena && parts.some(({ key }) => each.keys.has(key)),
      );
      if (parts.length === 0) return arena;
      if (delivery?.cancel.signal.aborted) await delivery.done.catch(() => undefined);
      else await this.waitFor(delivery ?? this.deliver(platform, arena, { ...order, parts }, watch), watch);
    }
  }

  private deliver(platform: Platform, arena: Arena, order: Order, { memoryLimitMb }: Supplying): Delivery {
    const waiters = new Set<Waiter>();
    const cancel = new AbortController();
    const watch = {
      memoryLimitMb,
      signal: cancel.signal,
      onProgress: (progress: Progress) => tellAll(waiters, progress),
    };
    const done = Promise.resolve()
      .then(() => fillArena(platform, arena, order, watch))
      .finally(() => this.deliveries.delete(delivery));
    const delivery = { arena, keys: new Set(order.parts.map(({ key }) => key)), done, waiters, cancel };
    this.deliveries.add(delivery);
    return delivery;
  }

  private waitFor({ done, waiters, cancel }: Delivery, { signal, onProgress }: Watch): Promise<void> {
    return new Promise((resolve, reject) => {
      const waiter = {
        onProgress,
        leave: (error: unknown): void => {
          forget();
          waiters.delete(waiter);
          if (waiters.size === 0) cancel.abort(error);
          reject(error);
        },
      };
      const forget = onAbort(signal, () => waiter.leave(signal?.reason));
      waiters.add(waiter);
      done.then(resolve, reject).finally(forget);
    });
  }

  /** Lets go of all tables. Calls that wait for some are rejected. */
  async close(): Promise<void> {
    this.closed = true;
    this.arenas.clear();
    this.views.clear();
    for (const { cancel } of this.deliveries) cancel.abort(engineClosed());
    await Promise.allSettled([...this.deliveries].map(({ done }) => done));
  }
}
