import type { Platform } from '../engine/platform.js';
import { StoreError } from '../puzzle/errors.js';
import { cellCount, sizeName } from '../puzzle/size.js';
import { freeMemory, MB } from '../runtime/memory.js';
import { notify, type Watch } from '../runtime/progress.js';
import type { Shelf } from '../supply/shelf.js';
import { roomBytes } from '../tables/builder.js';
import { bundleOf, bundleOfAll } from '../tables/bundle.js';
import { bytesOf, metricOfPart, type Part, partOfKey, patternsIn, tableFor } from '../tables/part.js';
import type { Place } from '../tables/partition.js';
import { type Tier, tiersFor } from '../tables/tiers.js';
import { coversBy } from './covers.js';

/* Costs are counted in nodes of search, which scale with the machine as building and loading do. */

const NODES_TO_LOAD_A_BYTE = 0.14;
/** A board that takes fewer nodes is not worth choosing views for, so only a tier that is one partition helps it. */
const UNPLANNED_NODES = 30_000_000;
/** Building must save this many times its cost, since the saving is a guess. */
const BUILD_MARGIN = 3;

/** The most that is stored for a size unasked, and the most that a library builds, unless a limit on memory allows more. */
function unaskedBytes({ metric }: Place): { readonly stored: number; readonly built: number } {
  return metric ? { stored: 64e6, built: 64e6 } : { stored: 50e6, built: 40e6 };
}

/** What a search would gain from stronger tables. */
export interface Need {
  /** The homes of the blank that it could search with: the goal's first. */
  readonly places: readonly Place[];
  /** The nodes that it expects to generate without them. */
  readonly nodes: number;
  /** Whether it will choose its views. If not, only a tier that is one partition serves it. */
  readonly plans: boolean;
  readonly memoryLimitMb: number | undefined;
  /** The most that it may build now, whatever else allows. */
  readonly maxBuildBytes?: number;
}

/** By finished searches: in all, and after they had a plan. */
interface Spent {
  boards: number;
  all: number;
  planned: number;
}

interface Offer {
  readonly tier: Tier;
  /** What is not in memory, and what of that is not stored. */
  readonly parts: readonly Part[];
  readonly toBuild: readonly Part[];
  /** How many times as fast it is as the tables in memory, and the nodes that this saves, less its cost. */
  readonly gain: number;
  readonly profit: number;
}

function nodesToBuild(parts: readonly Part[]): number {
  return parts.length === 0 ? 0 : bytesOf(parts) * 8 * (cellCount(parts[0]) <= 16 ? 0.5 : 0.85);
}

/** Decides for `auto` when stronger tables are worth loading or building, and gets them. */
export class Upgrades {
  /** For each frame: the nodes since the last upgrade. */
  private readonly spent = new Map<number, Spent>();
  /** Tables on their way from the store. That takes every core, so searches that can use them had better wait. */
  loading: Promise<unknown> | undefined;
  private readonly failed = new Set<Tier>();
  private readonly advised = new Set<number>();

  constructor(
    private readonly platform: Platform,
    private readonly shelf: Shelf,
    private readonly boardsAhead: () => number,
  ) {}

  private static idOf({ width, height, blankHome, metric }: Place): number {
    return (metric ? 1 << 24 : 0) + (width << 16) + (height << 8) + blankHome;
  }

  private spentOn(place: Place): Spent {
    const id = Upgrades.idOf(place);
    const spent = this.spent.get(id) ?? { boards: 0, all: 0, planned: 0 };
    this.spent.set(id, spent);
    return spent;
  }

  addSpent(place: Place, nodes: number): void {
    const spent = this.spentOn(place);
    spent.boards++;
    spent.all += nodes;
    spent.planned += Math.max(0, nodes - UNPLANNED_NODES);
  }

  /** The parts of a tier that some partition for one of the places uses. */
  private useful(tier: Tier, places: readonly Place[]): Part[] {
    if (tier.partition) return [...tier.parts];
    const keys = new Set(
      places.flatMap((place) =>
        coversBy(patternsIn(tier.parts), place).patterns.map(
          (pattern) => tableFor(place, pattern, place.blankHome).key,
        ),
      ),
    );
    return keys.size === 0 ? [] : tier.parts.filter(({ key, kind }) => kind === 'automaton' || keys.has(key));
  }

  private isAllowed({ parts, toBuild }: Offer, { places, memoryLimitMb, maxBuildBytes = Infinity }: Need): boolean {
    const { platform } = this;
    const held = bytesOf(this.shelf.arenaOf(places[0])?.placed.map(({ part }) => part) ?? []);
    const more = bytesOf(parts) + roomBytes(toBuild);
    if (more > (memoryLimitMb === undefined ? freeMemory() * 0.75 : memoryLimitMb * MB - held)) return false;
    if (toBuild.length === 0) return true;
    // A queue's workers would all have to build them too.
    if (platform.queue || bytesOf(toBuild) > maxBuildBytes) return false;
    return (
      platform.buildsUnasked === true ||
      memoryLimitMb !== undefined ||
      bytesOf(toBuild) <= unaskedBytes(places[0]).built
    );
  }

  private offers(need: Need, stored: ReadonlySet<string>): Offer[] {
    const { platform, shelf } = this;
    const [place] = need.places;
    const arena = shelf.arenaOf(place);
    // A worker that is told a partition refuses other tables, so a queue gets only those that the user has asked for.
    const asked = !platform.queue || bundleOfAll(place).parts.every(({ key }) => stored.has(key));
    const tiers = tiersFor(place)
      .filter((tier) => !this.failed.has(tier) && (tier.partition || (need.plans && asked)))
      .map((tier) => ({ tier, useful: this.useful(tier, need.places) }))
      .filter(({ useful }) => useful.length > 0)
      .map(({ tier, useful }) => ({ tier, parts: useful.filter(({ key }) => !arena?.find(key)) }));
    const gain = Math.max(1, ...tiers.filter(({ parts }) => parts.length === 0).map(({ tier }) => tier.gain));
    const { boards, all, planned } = this.spentOn(place);
    // The boards that wait are likely to be like those so far, and less so like one hard board.
    const ahead = this.boardsAhead() * ((all + need.nodes / 4) / (boards + 1));
    return tiers
      .map(({ tier, parts }) => {
        const nodes = need.nodes + (tier.partition ? all + ahead : planned);
        const toBuild = parts.filter(({ key }) => !stored.has(key));
        const loading =
          (bytesOf(parts) - bytesOf(toBuild)) * NODES_TO_LOAD_A_BYTE * Math.min(platform.threads.count, 4);
        return {
          tier,
          parts,
          toBuild,
          gain: tier.gain / gain,
          profit: nodes * (1 - gain / tier.gain) - loading - BUILD_MARGIN * nodesToBuild(toBuild),
        };
      })
      .filter(({ profit, parts }) => profit > 0 && parts.length > 0)
      .sort((a, b) => b.profit - a.profit);
  }

  /** Says once which tables would have been built, had that been allowed. */
  advise(place: Place, auto: boolean, watch: Watch): void {
    if (this.advised.has(Upgrades.idOf(place)) || !watch.onProgress || !this.platform.store) return;
    this.advised.add(Upgrades.idOf(place));
    notify(this.platform, watch, { code: 'stronger-tables', options: bundleOfAll(place).options, auto });
  }

  private noteLoading(fetching: Promise<unknown>): void {
    const loading = Promise.allSettled([this.loading, fetching]).then(() => {
      if (this.loading === loading) this.loading = undefined;
    });
    this.loading = loading;
  }

  /** Gets the tier that saves most, if any does. Returns its gain, or 1. If that fails, the search goes on without. */
  async consider(need: Need, watch: Watch): Promise<number> {
    const { platform, shelf } = this;
    const [place] = need.places;
    if (tiersFor(place).length === 1) return 1;
    let offer: Offer | undefined;
    try {
      const stored = (await platform.store?.keys()) ?? new Set<string>();
      const offers = this.offers(need, stored);
      offer = offers.find((each) => this.isAllowed(each, need));
      if (!offer && offers.length > 0 && need.memoryLimitMb === undefined) this.advise(place, true, watch);
      if (!offer) return 1;
      const { tier, parts, toBuild } = offer;
      const kept = [...stored]
        .flatMap((key) => partOfKey(key) ?? [])
        .filter((part) => sizeName(part) === sizeName(place) && metricOfPart(part) === place.metric);
      const keep = bytesOf([...kept, ...toBuild]) <= unaskedBytes(place).stored;
      const bundle = tier.partition ? bundleOf(tier.partition) : bundleOfAll(place);
      const fetching = shelf.fetch(
        platform,
        { bundle, parts, keep, unasked: true },
        { ...watch, memoryLimitMb: need.memoryLimitMb },
      );
      if (toBuild.length === 0) this.noteLoading(fetching);
      await fetching;
      this.spent.delete(Upgrades.idOf(place));
      return offer.gain;
    } catch (error) {
      if (!(error instanceof StoreError) || watch.signal?.aborted) throw error;
      if (!offer) return 1;
      if (!this.failed.has(offer.tier)) notify(platform, watch, { code: 'tables-skipped', cause: error });
      this.failed.add(offer.tier);
      return this.consider(need, watch);
    }
  }
}
