import { join } from 'node:path';
import type { RunJournal } from '../../engine/platform.js';
import { messageOf } from '../../puzzle/errors.js';
import type { Notice } from '../../runtime/progress.js';
import { WHOLE_TREE } from '../../search/proof.js';
import { isSnapshot, LEAST_SAVED_NODES, type Problem, problemKey, type Snapshot } from '../../search/snapshot.js';
import { type Checkpoint, CheckpointFiles, EntryPile } from './checkpoint-files.js';
import { Damage, NewerFormat } from './envelope.js';
import { StoreFolder } from './folder.js';

/** A run that ends sooner is not worth saving. */
const FIRST_SAVE_MS = 10_000;
const SAVE_MS = 3000;
/** A board that took more keeps a file of its own, so that it is found whichever boards it comes with. */
const OWN_FILE_NODES = 100_000_000;
/** After so many boards that a limit stopped sooner than that, the rest keep only their bounds, with the quick ones. */
const MAX_SMALL_FILES = 64;
/** How many finished boards of an earlier run are held in memory, ahead of their turn. */
const READ_AHEAD = 200_000;

export interface JournalOptions {
  /** Whether to take up what earlier runs saved. */
  readonly resume: boolean;
  /** Only searches of one kind take up each other's work. */
  readonly kind: string;
  readonly timing?: { readonly firstMs: number; readonly everyMs: number };
  notify(notice: Notice): void;
}

function isFurther(a: Snapshot, b: Snapshot): boolean {
  const stage = ({ bound, enumerating, stacks }: Snapshot): number =>
    3 * bound + Number(enumerating) + Number(stacks.length === 0);
  return stage(a) > stage(b);
}

/**
 * One run's checkpoints in the store. Each open search has a file, named after its board. The quick boards that are
 * finished go to a series of files named after the run's first board.
 */
export class StoreJournal implements RunJournal {
  private readonly files: CheckpointFiles;
  private readonly run = Math.random().toString(16).slice(2, 10);
  /** The runs whose files this one may replace: itself, and those that it has taken up. */
  private readonly lineage = new Set([this.run]);
  private listing: Promise<void> | undefined;
  private names: Set<string> | undefined;
  private first: Problem | undefined;
  private unread: string[] = [];
  private readonly ahead = new Map<string, unknown>();
  /** The files that have had their day once every board has its answer. */
  private readonly used = new Set<string>();
  private readonly open = new Map<Problem, () => Snapshot>();
  private readonly withFile = new WeakSet<Problem>();
  private ended: [Problem, Snapshot][] = [];
  private quick = new EntryPile();
  private boards = 0;
  private smallFiles = 0;
  private due = false;
  /** Whether there is saved work, but none of a batch with this start. */
  private hasOthers = false;
  private unanswered = false;
  private readonly said = new Set<string>();
  private timer: NodeJS.Timeout;
  private saving: Promise<void> = Promise.resolve();

  constructor(
    store: string,
    private readonly options: JournalOptions,
  ) {
    this.files = new CheckpointFiles(new StoreFolder(store));
    const { firstMs = FIRST_SAVE_MS, everyMs = SAVE_MS } = options.timing ?? {};
    this.timer = setTimeout(() => {
      this.due = true;
      void this.save();
      this.timer = setInterval(() => this.save(), everyMs).unref();
    }, firstMs).unref();
  }

  private sayOnce(notice: Notice, id: string = notice.code): void {
    if (!this.said.has(id)) this.options.notify(notice);
    this.said.add(id);
  }

  private hashOf(problem: Problem): string {
    const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
    return hash
      .update(`${problemKey(problem)} ${this.options.kind}`)
      .digest('hex')
      .slice(0, 24);
  }

  private passOver(name: string, why: string): undefined {
    this.sayOnce({ code: 'checkpoint-unusable', path: join(this.files.path, name), why }, name);
    return undefined;
  }

  /** A newer release's file, or one that can't be opened, is `null`, and is left alone. */
  private async read(name: string): Promise<Checkpoint | undefined | null> {
    try {
      this.used.add(name);
      return await this.files.read(name);
    } catch (error) {
      if (error instanceof Damage) return this.passOver(name, `it is damaged (${messageOf(error)})`);
      this.used.delete(name);
      const why = error instanceof NewerFormat ? 'it has the newer' : "it can't be read:";
      return this.passOver(name, `${why} ${messageOf(error)}`) ?? null;
    }
  }

  private async readBoard(
    name: string,
    problem: Problem,
  ): Promise<{ run: string; snapshot: Snapshot } | undefined | null> {
    const checkpoint = await this.read(name);
    if (!checkpoint) return checkpoint;
    const [key, snapshot] = checkpoint.entries[0] ?? [];
    if (key === problemKey(problem) && isSnapshot(snapshot, problem)) return { run: checkpoint.run, snapshot };
    return this.passOver(name, 'it is damaged (it does not fit its board)');
  }

  private async list(first: Problem): Promise<void> {
    const names = await this.files.names().catch((error) => this.passOver('', messageOf(error)) ?? []);
    const prefix = names.length > 0 ? `batch-${this.hashOf(first)}` : '';
    const batch = names.filter((name) => name.startsWith(prefix));
    for (const name of batch) this.used.add(name);
    this.hasOthers = names.length > 0 && batch.length === 0;
    if (this.options.resume) this.unread = batch;
    else if (batch.length > 0) this.sayOnce({ code: 'saved-work' });
    this.names = new Set(names.filter((name) => name.startsWith('board-')));
  }

  private async find(problem: Problem): Promise<Snapshot | undefined> {
    await this.listing;
    const name = this.names?.size ? `board-${this.hashOf(problem)}` : '';
    const saved = this.names?.has(name) ? await this.readBoard(name, problem) : undefined;
    if (saved && !this.options.resume) this.sayOnce({ code: 'saved-work' });
    if (saved && this.options.resume) this.lineage.add(saved.run);

    const key = problemKey(problem);
    // Calls take turns, so that none misses a file that another is reading.
    this.listing = this.listing?.then(async () => {
      while (!this.ahead.has(key) && this.ahead.size < READ_AHEAD && this.unread.length > 0) {
        for (const entry of (await this.read(this.unread.shift() as string))?.entries ?? []) this.ahead.set(...entry);
      }
    });
    await this.listing;
    const finished = this.ahead.get(key);
    this.ahead.delete(key);
    const [quick, own] = [
      isSnapshot(finished, problem) ? finished : undefined,
      this.options.resume ? saved?.snapshot : undefined,
    ];
    const snapshot = quick && (!own || isFurther(quick, own)) ? quick : own;
    if (this.options.resume && this.hasOthers && problem === this.first && !this.names?.has(name))
      this.sayOnce({ code: 'nothing-saved' });
    // However short this run is, what it adds to that must not be lost.
    if (snapshot) this.due = true;
    return snapshot;
  }

  recall(problem: Problem): Promise<Snapshot | undefined> | undefined {
    this.boards++;
    this.first ??= problem;
    this.listing ??= this.list(problem);
    return this.names?.size === 0 && this.unread.length + this.ahead.size === 0 && !this.options.resume
      ? undefined
      : this.find(problem);
  }

  record(problem: Problem, snapshot: () => Snapshot, state: 'open' | 'finished' | 'stopped'): void {
    if (state === 'open') {
      this.open.set(problem, snapshot);
      return;
    }
    this.open.delete(problem);
    this.unanswered ||= state === 'stopped';
    const last = snapshot();
    if (last.nodes < LEAST_SAVED_NODES) return;
    const isWorthResuming = state === 'stopped' && last.nodes >= OWN_FILE_NODES / 100;
    if (
      this.withFile.has(problem) ||
      last.nodes >= OWN_FILE_NODES ||
      (isWorthResuming && this.smallFiles++ < MAX_SMALL_FILES)
    )
      this.ended.push([problem, last]);
    else if (state === 'finished') this.quick.add(problemKey(problem), last);
    else if (isWorthResuming && !last.enumerating)
      this.quick.add(problemKey(problem), { ...last, stacks: [WHOLE_TREE], backward: false });
  }

  private async writeBoard(problem: Problem, snapshot: Snapshot): Promise<void> {
    const name = `board-${this.hashOf(problem)}`;
    const saved = await this.readBoard(name, problem);
    if (saved === null || (saved && !this.lineage.has(saved.run) && !isFurther(snapshot, saved.snapshot))) return;
    await this.files.write(name, { run: this.run, entries: [[problemKey(problem), snapshot]] });
  }

  private async writeAll(): Promise<void> {
    const boards = [...this.open].map(([problem, snapshot]): [Problem, Snapshot] => [problem, snapshot()]);
    const { quick, ended, first } = this;
    [this.quick, this.ended] = [new EntryPile(), []];
    const worthIt = boards.filter(([, { nodes }]) => nodes >= OWN_FILE_NODES / 100);
    for (const [problem] of worthIt) this.withFile.add(problem);
    if (first && !quick.isEmpty) {
      const name = `batch-${this.hashOf(first)}-${Date.now().toString(16)}-${this.run}-${this.boards}`;
      this.used.add(name);
      await this.files.write(name, { run: this.run, entries: quick.loose, packed: quick.packed });
    }
    for (const board of [...ended, ...worthIt]) await this.writeBoard(...board);
  }

  /** A search goes on whether or not it can be saved. */
  private save(): Promise<void> {
    this.saving = this.saving
      .then(() => this.writeAll())
      .catch((error) => this.sayOnce({ code: 'not-saved', why: error.fact ?? messageOf(error) }));
    return this.saving;
  }

  /** A batch's files end in the number of boards that it had read. A shorter run with the same start leaves them alone. */
  private spent(): string[] {
    const names = [...this.used];
    const isLonger = (name: string): boolean =>
      name.startsWith('batch-') && Number(name.split('-').at(-1)) > this.boards;
    return names.some(isLonger) ? names.filter((name) => name.startsWith('board-')) : names;
  }

  async close(complete: boolean): Promise<void> {
    clearInterval(this.timer);
    await this.saving;
    if (complete && !this.unanswered) {
      if (this.used.size > 0) await this.files.remove(this.spent()).catch(() => undefined);
    } else if (this.due) {
      await this.save();
      if (!this.said.has('not-saved') && this.used.size > 0) this.sayOnce({ code: 'saved' });
    }
  }
}
