import { badOption, TilepathError } from '../puzzle/errors.js';

export interface Server {
  readonly database: number;
  /** For messages: the address without user or password. */
  readonly name: string;
}

/** Blanks out whatever stands before the host in any URL of a text. */
export function hidePasswords(text: string): string {
  return text.replace(/(:\/\/)\S*@/g, '$1***@').replace(/([?&]password=)[^\s&]*/gi, '$1***');
}

export function toServer(url: string): Server {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed?.hostname || !/^rediss?:$/.test(parsed.protocol) || !/^(\/\d*)?$/.test(parsed.pathname) || parsed.hash) {
    // The text is not repeated: nobody can tell where the password is in a URL that doesn't parse.
    throw badOption(
      'the queue must be a URL like redis://host:6379 or rediss://:password@host:6380/0, with / # ? in a password percent-encoded',
    );
  }
  return { database: Number(parsed.pathname.slice(1)), name: `${parsed.protocol}//${parsed.host}` };
}

export function queueError(message: string): TilepathError {
  return new TilepathError('QUEUE_UNUSABLE', hidePasswords(message));
}
