export type InputErrorCode = 'INVALID_BOARD' | 'INVALID_MOVES' | 'INVALID_OPTION' | 'INVALID_FILE';
export type LimitErrorCode = 'MEMORY_LIMIT' | 'SEARCH_LIMIT';
export type StoreErrorCode = 'STORE_DAMAGED' | 'STORE_NEWER' | 'STORE_READ_ONLY' | 'STORE_UNUSABLE' | 'OUT_OF_MEMORY';
export type ErrorCode =
  InputErrorCode | LimitErrorCode | StoreErrorCode | 'QUEUE_UNUSABLE' | 'WORKER_FAILED' | 'ENGINE_CLOSED';

/** Every error that tilepath throws on purpose. The message is one line, fit to show to a user. */
export class TilepathError<Code extends ErrorCode = ErrorCode> extends Error {
  override name = 'TilepathError';

  constructor(
    readonly code: Code,
    message: string,
  ) {
    super(message);
  }
}

/** A board, a move list, a file or an option is wrong. */
export class InputError extends TilepathError<InputErrorCode> {
  override name = 'InputError';

  constructor(
    code: InputErrorCode,
    message: string,
    /** The line of the text at fault, from 1. */
    readonly line?: number,
  ) {
    super(code, message);
  }
}

/** A call that has no way to return "stopped" reached a limit. */
export class LimitError extends TilepathError<LimitErrorCode> {
  override name = 'LimitError';
}

/** Tables can't be read, built or written. */
export class StoreError extends TilepathError<StoreErrorCode> {
  override name = 'StoreError';
}

export function badBoard(message: string, line?: number): InputError {
  return new InputError('INVALID_BOARD', message, line);
}

export function badOption(message: string): InputError {
  return new InputError('INVALID_OPTION', message);
}

export function engineClosed(): TilepathError {
  return new TilepathError('ENGINE_CLOSED', 'the engine is closed');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A user's text for a message: short, on one line, and without control characters that a terminal would obey. */
export function quote(value: unknown): string {
  const text = String(value);
  const short = text.length > 60 ? `${text.slice(0, 57)}...` : text;
  return `"${printable(short)}"`;
}

export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** An error as plain data, for another thread. */
export interface ErrorData {
  readonly name: string;
  readonly message: string;
  readonly code?: ErrorCode;
  readonly line?: number;
}

export function errorData(error: unknown): ErrorData {
  if (!(error instanceof TilepathError)) return { name: 'Error', message: messageOf(error) };
  return { name: error.name, message: error.message, code: error.code, line: (error as InputError).line };
}

export function reviveError({ name, message, code, line }: ErrorData): Error {
  if (!code) return new Error(message);
  if (name === 'InputError') return new InputError(code as InputErrorCode, message, line);
  if (name === 'LimitError') return new LimitError(code as LimitErrorCode, message);
  return name === 'StoreError' ? new StoreError(code as StoreErrorCode, message) : new TilepathError(code, message);
}
