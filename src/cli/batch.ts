import { keepYoungHeapSmall, LONG_STREAM } from '../hosts/node/process-memory.js';
import { hidePasswords } from '../hosts/queue/url.js';
import type { Board } from '../puzzle/board.js';
import { InputError } from '../puzzle/errors.js';
import { goalOf } from '../puzzle/goal.js';
import { Fifo } from '../runtime/fifo.js';
import { pause } from '../runtime/steps.js';
import { type Entry, type ReadBoard, withId } from '../text/entries.js';
import type { Id } from '../text/items.js';
import { EXIT, raiseExit, signal } from './exit.js';
import { type Group, located } from './input/sources.js';
import { drained, tell } from './output/terminal.js';
import { explain } from './output/wording.js';

/** How far the work may run ahead of a board that is holding the output up. */
const MAX_UNWRITTEN = 32_768;

export interface Invalid {
  readonly id?: Id;
  readonly status: 'invalid';
  readonly error: string;
  readonly line: number | undefined;
}

export interface Position {
  /** From 1. */
  readonly index: number;
  /** Whether this is the input's only entry, or the only one before the input paused. */
  readonly only: boolean;
  readonly source: string | undefined;
}

export interface Batch<Result> {
  /** How many boards like this one to work on at once; by default one. */
  width?(board: Board): number;
  /** An easy board's result may come at once, which saves a long stream a promise for each board. */
  work(board: ReadBoard, position: Position): Result | Promise<Result>;
  write(result: Result, board: ReadBoard, position: Position): void | Promise<void>;
  /** Is kept filled with the boards that are read and not started, the next one last. */
  readonly upcoming?: Board[];
  writeInvalid(invalid: Invalid): void;
  /** `read` is the number of entries so far, and `complete` whether those are all. */
  onAdvance?(written: number, read: number, complete: boolean): void;
}

/** An entry's result, which may still be to come. */
interface PendingResult<Result> extends Position {
  readonly entry: Entry;
  isSettled: boolean;
  result?: Result;
  error?: unknown;
}

/** Works on several boards at once, and writes each result as soon as all before it are written. */
export async function runBatch<Result>(groups: AsyncGenerator<Group>, batch: Batch<Result>): Promise<void> {
  const results = new Fifo<PendingResult<Result>>();
  /** After a board that an interrupt kept from starting, nothing is written, so that the output has no gap. */
  let cut = false;
  let [working, written, read, started, succeeded] = [0, 0, 0, 0, 0];
  let complete = false;
  /** Of the boards read until one has succeeded. */
  const goals = new Set<string>();
  let wake: (() => void) | undefined;
  const change = (): Promise<void> =>
    new Promise((resolve) => {
      wake = resolve;
    });

  const writeError = ({ error, source, entry }: PendingResult<Result>): void => {
    // An option that fails on the first board would fail on all with its size and goal.
    if (!(error instanceof InputError) || (error.code === 'INVALID_OPTION' && succeeded === 0 && goals.size < 2))
      throw error;
    tell(located(error, source, entry.line));
    raiseExit(EXIT.badInput);
    batch.writeInvalid(withId({ status: 'invalid', error: hidePasswords(explain(error)), line: entry.line }, entry));
  };

  const writeReady = async (): Promise<void> => {
    for (let pending = results.peek(); pending?.isSettled; pending = results.peek()) {
      results.shift();
      if (++written === LONG_STREAM) keepYoungHeapSmall();
      cut ||= signal.aborted && pending.error === signal.reason;
      if (cut) continue;
      if (pending.result === undefined) writeError(pending);
      else {
        succeeded++;
        const writing = batch.write(pending.result, pending.entry.board as Board, pending) ?? drained();
        if (writing) await writing;
      }
      if (!pending.only) batch.onAdvance?.(written, read, complete);
    }
  };

  const start = (entry: Entry, only: boolean, source: string | undefined): void => {
    const pending: PendingResult<Result> = { index: ++started, only, source, entry, isSettled: false };
    const settle = (result: Result | undefined, error?: unknown): void => {
      pending.result = result;
      pending.error = error;
      pending.isSettled = true;
      working--;
      wake?.();
      wake = undefined;
    };
    results.push(pending);
    working++;
    try {
      const result = entry.board && batch.work(entry.board, pending);
      if (result instanceof Promise) result.then(settle, (error) => settle(undefined, error));
      else settle(result, entry.error);
    } catch (error) {
      settle(undefined, error);
    }
  };

  /** Keeps writing results until the condition holds. */
  const writeUntil = async (condition: () => boolean): Promise<void> => {
    for (await writeReady(); !condition(); await writeReady()) if (!results.peek()?.isSettled) await change();
  };

  const canStart = (board: Board | undefined): boolean =>
    (!board || working < (batch.width?.(board) ?? 1)) && started - written < MAX_UNWRITTEN;

  while (!signal.aborted) {
    let arrived = false;
    const next = groups.next();
    next
      .catch(() => undefined)
      .then(() => {
        arrived = true;
        wake?.();
      });
    await writeUntil(() => arrived);
    const { done, value } = await next;
    if (done) break;
    read += value.entries.length;
    complete = value.last;
    if (succeeded === 0 && goals.size < 2)
      for (const goal of new Set(value.entries.flatMap(({ board }) => (board ? goalOf(board) : []))))
        goals.add(`${goal.width} ${goal.tiles}`);
    if (read > 1) batch.onAdvance?.(written, read, complete);
    for (const { board } of value.entries.toReversed()) if (board) batch.upcoming?.push(board);
    for (const entry of value.entries) {
      const { board } = entry;
      if (board) batch.upcoming?.pop();
      if (signal.aborted) break;
      const only = (complete || value.paused === true) && read === 1;
      start(entry, only, value.source);
      if (results.peek()?.isSettled || !canStart(board)) await writeUntil(() => canStart(board));
      const turn = pause();
      if (turn) await turn;
    }
  }
  await writeUntil(() => written === started);
  await groups.return(undefined);
}
