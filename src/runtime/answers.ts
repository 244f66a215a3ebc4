import { type ErrorData, errorData, reviveError, TilepathError } from '../puzzle/errors.js';

/** A helper says once that it is ready, and then answers each job in turn. */
export type HelperMessage<Result> = { readonly result: Result } | { readonly error: ErrorData };

/** The helper's side: what it posts for a job. */
export async function messageFor<Result>(work: () => Result | Promise<Result>): Promise<HelperMessage<Result>> {
  try {
    return { result: await work() };
  } catch (error) {
    return { error: errorData(error) };
  }
}

/** Those who wait for a helper's messages, in order. */
export class Answers<Result> {
  private readonly waiting: { resolve(result: Result): void; reject(error: unknown): void }[] = [];
  private death: TilepathError | undefined;

  /** Whether it lives, and has nothing to do. */
  get isIdle(): boolean {
    return this.waiting.length === 0 && !this.death;
  }

  next(): Promise<Result> {
    return new Promise((resolve, reject) => (this.death ? reject(this.death) : this.waiting.push({ resolve, reject })));
  }

  take(message: HelperMessage<Result>): void {
    const caller = this.waiting.shift();
    if ('error' in message) caller?.reject(reviveError(message.error));
    else caller?.resolve(message.result);
  }

  die(cause: string): void {
    this.death ??= new TilepathError('WORKER_FAILED', `a worker thread died: ${cause}`);
    for (const { reject } of this.waiting.splice(0)) reject(this.death);
  }
}
