import type { Board } from '../puzzle/board.js';
import { StoreError } from '../puzzle/errors.js';
import { cellCount, sizeName } from '../puzzle/size.js';
import { freeMemory, MB } from '../runtime/memory.js';
import { notify, type Watch } from '../runtime/progress.js';
import type { TableCache } from '../tables/cache.js';
import { allTables, type TableKind, type TableSet, type Tier } from '../tables/kind.js';
import { tableOfKey } from '../tables/kinds.js';
import type { TableHost } from '../tables/loader.js';
import { buildBytesOf, bytesOf, type Domain, domainKey, type Table } from '../tables/table.js';

/* Costs are counted in nodes of search, which scale with the machine as building and loading do. */

const NODES_PER_THREAD_MS = 40_000;
const NODES_TO_LOAD_A_BYTE = 0.025;
/** Building must save this many times its cost, since the saving is a guess. */
const BUILD_MARGIN = 2;

/** A stock of tables saves nothing on a board's first so many nodes: choosing among them costs as much as it gains. */
export function unplannedNodes(domain: Domain): number {
  return cellCount(domain) <= 16 ? 2e8 : 6e8;
}

/** The most that is stored for a size unasked, and the most that a library builds, unless a limit on memory allows more. */
function unaskedBytes({ metric }: Domain): { readonly stored: number; readonly built: number } {
  return metric ? { stored: 64e6, built: 64e6 } : { stored: 50e6, built: 40e6 };
}

export interface PlannerHost extends TableHost {
  /** Whether searches run on other machines, which must have their tables too. */
  readonly isRemote?: boolean;
  /** Says that there will be work for all threads, once the tables are in. */
  expectWork?(): void;
  /** Whether `auto` may build large tables where no limit on memory is given. */
  readonly buildsUnasked?: boolean;
  /** The caller keeps this filled with the boards that it has not asked about yet. They show what tables a batch is worth. */
  readonly upcoming?: Board[];
}

/** What a search would gain from stronger tables. */
export interface Need {
  readonly kind: TableKind;
  /** The homes of the blank that it could search with: the goal's first. */
  readonly domains: readonly Domain[];
  /** The nodes that it expects to generate without them. */
  readonly nodes: number;
  /** Whether it will choose its views. If not, only a tier that is a heuristic by itself serves it. */
  readonly chooses: boolean;
  readonly memoryLimitMb: number | undefined;
  /** The most that it may build now, whatever else allows. */
  readonly maxBuildBytes?: number;
  /** Whether `nodes` is a guess for all the boards at hand, made before any search. Nothing is built on a guess. */
  readonly isGuess?: boolean;
}

/** By finished searches: in all, and beyond those that a board takes before it chooses its views. */
interface Spent {
  boards: number;
  all: number;
  planned: number;
}

interface Offer {
  readonly tier: Tier;
  /** What is not in memory, and what of that is not stored. */
  readonly tables: readonly Table[];
  readonly toBuild: readonly Table[];
  /** How many times as fast it is as the tables in memory, and the nodes that this saves, less its cost. */
  readonly gain: number;
  readonly profit: number;
}

export function nodesToBuild(tables: readonly Table[]): number {
  return tables.length === 0 ? 0 : bytesOf(tables) * 8 * (cellCount(tables[0]) <= 16 ? 0.4 : 0.7);
}

export interface Limits {
  readonly timeLimitMs?: number;
  readonly nodeLimit?: number;
}

/** The most nodes that a board's limits allow. */
export function affordableNodes({ nodeLimit = Infinity, timeLimitMs = Infinity }: Limits, host: TableHost): number {
  return Math.min(nodeLimit, timeLimitMs * NODES_PER_THREAD_MS * host.threads.count);
}

/** Decides for `auto` when stronger tables are worth loading or building, and gets them. */
export class Upgrades {
  /** For each domain: the nodes since the last upgrade. */
  private readonly spent = new Map<string, Spent>();
  /** Tables on their way from the store. That takes every core, so searches that can use them had better wait. */
  loading: Promise<unknown> | undefined;
  private readonly failed = new Set<Tier>();
  private readonly advised = new Set<string>();

  constructor(
    private readonly host: PlannerHost,
    private readonly cache: TableCache,
    private readonly boardsAhead: () => number,
  ) {}

  private spentOn(domain: Domain): Spent {
    const id = domainKey(domain);
    const spent = this.spent.get(id) ?? { boards: 0, all: 0, planned: 0 };
    this.spent.set(id, spent);
    return spent;
  }

  addSpent(domain: Domain, nodes: number): void {
    const spent = this.spentOn(domain);
    spent.boards++;
    spent.all += nodes;
    spent.planned += Math.max(0, nodes - unplannedNodes(domain));
  }

  /** The tables of a tier that a search in one of the domains could use. */
  private useful({ set }: Tier, domains: readonly Domain[]): readonly Table[] {
    if (!set.piecemeal) return set.tables;
    const used = new Set(domains.flatMap((domain) => set.kind.combine?.(set.tables, domain, set)?.tables ?? []));
    return set.tables.filter((table) => used.has(table));
  }

  private isAllowed({ tables, toBuild }: Offer, { domains, memoryLimitMb, maxBuildBytes = Infinity }: Need): boolean {
    const { host } = this;
    const held = bytesOf(this.cache.arenaOf(domains[0])?.tables ?? []);
    const more = bytesOf(tables) + buildBytesOf(toBuild);
    if (more > (memoryLimitMb === undefined ? freeMemory() * 0.75 : memoryLimitMb * MB - held)) return false;
    if (toBuild.length === 0) return true;
    // A queue's workers would all have to build them too.
    if (host.isRemote || bytesOf(toBuild) > maxBuildBytes) return false;
    return (
      host.buildsUnasked === true || memoryLimitMb !== undefined || bytesOf(toBuild) <= unaskedBytes(domains[0]).built
    );
  }

  private offers(need: Need, stored: ReadonlySet<string>): Offer[] {
    const { host, cache } = this;
    const [domain] = need.domains;
    const arena = cache.arenaOf(domain);
    // A worker that is told a partition refuses other tables, so a queue gets only those that the user has asked for.
    const asked = !host.isRemote || allTables(need.kind, domain).tables.every(({ key }) => stored.has(key));
    const tiers = (need.kind.tiers?.(domain) ?? [])
      .filter((tier) => !this.failed.has(tier) && (!tier.set.piecemeal || (need.chooses && asked)))
      .map((tier) => ({ tier, useful: this.useful(tier, need.domains) }))
      .filter(({ useful }) => useful.length > 0)
      .map(({ tier, useful }) => ({ tier, tables: useful.filter(({ key }) => !arena?.find(key)) }));
    const gain = Math.max(1, ...tiers.filter(({ tables }) => tables.length === 0).map(({ tier }) => tier.gain));
    const { boards, all, planned } = this.spentOn(domain);
    // The boards that wait are likely to be like those so far, and less so like one hard board.
    const ahead = need.isGuess ? 0 : this.boardsAhead() * ((all + need.nodes / 4) / (boards + 1));
    return tiers
      .map(({ tier, tables }) => {
        const nodes = tier.set.piecemeal
          ? Math.max(0, need.nodes - unplannedNodes(domain)) + planned
          : need.nodes + all + ahead;
        const toBuild = tables.filter(({ key }) => !stored.has(key));
        const loading = (bytesOf(tables) - bytesOf(toBuild)) * NODES_TO_LOAD_A_BYTE * Math.min(host.threads.count, 4);
        return {
          tier,
          tables,
          toBuild,
          gain: tier.gain / gain,
          profit: nodes * (1 - gain / tier.gain) - loading - BUILD_MARGIN * nodesToBuild(toBuild),
        };
      })
      .filter(({ profit, tables, toBuild }) => profit > 0 && tables.length > 0 && !(need.isGuess && toBuild.length > 0))
      .sort((a, b) => b.profit - a.profit);
  }

  /** Says once which tables would have been built, had that been allowed. */
  advise({ key, options }: TableSet, auto: boolean, watch: Watch): void {
    if (this.advised.has(key) || !watch.onProgress || !this.host.store) return;
    this.advised.add(key);
    notify(this.host, watch, { code: 'stronger-tables', options, auto });
  }

  private noteLoading(fetching: Promise<unknown>): void {
    const loading = Promise.allSettled([this.loading, fetching]).then(() => {
      if (this.loading === loading) this.loading = undefined;
    });
    this.loading = loading;
  }

  /** Gets the tier that saves most, if any does. Returns its gain, or 1. If that fails, the search goes on without. */
  async consider(need: Need, watch: Watch): Promise<number> {
    const { host, cache } = this;
    const [domain] = need.domains;
    if (need.kind.tiers?.(domain).length === 1) return 1;
    let offer: Offer | undefined;
    try {
      const stored = (await host.store?.keys()) ?? new Set<string>();
      const offers = this.offers(need, stored);
      offer = offers.find((each) => this.isAllowed(each, need));
      if (!offer && offers.length > 0 && need.memoryLimitMb === undefined)
        this.advise(allTables(need.kind, domain), true, watch);
      if (!offer) return 1;
      const { tier, tables, toBuild } = offer;
      const kept = [...stored]
        .flatMap((key) => tableOfKey(key) ?? [])
        .filter((table) => sizeName(table) === sizeName(domain) && table.metric === domain.metric);
      const keep = bytesOf([...kept, ...toBuild]) <= unaskedBytes(domain).stored;
      const fetching = cache.fetch(
        host,
        { set: tier.set, tables, keep, unasked: true },
        { ...watch, memoryLimitMb: need.memoryLimitMb },
      );
      if (toBuild.length === 0) this.noteLoading(fetching);
      await fetching;
      this.spent.delete(domainKey(domain));
      return offer.gain;
    } catch (error) {
      if (!(error instanceof StoreError) || watch.signal?.aborted) throw error;
      if (!offer) return 1;
      if (!this.failed.has(offer.tier)) notify(host, watch, { code: 'tables-skipped', cause: error });
      this.failed.add(offer.tier);
      return this.consider(need, watch);
    }
  }
}
