import { badOption, TilepathError } from '../../puzzle/errors.js';

export interface Server {
  /** For ioredis, which knows `rediss` only in lower case. */
  readonly url: string;
  /** Version 4 of ioredis would drop it. */
  readonly username: string | undefined;
  readonly database: number;
  /** With TLS, the name to ask for. A host that serves many needs it, and an address is none. */
  readonly servername: string | undefined;
  /** For messages: the address without user or password. */
  readonly name: string;
}

/** Blanks out whatever stands before the host in any URL of a text. */
export function hidePasswords(text: string): string {
  return text.replace(/(:\/\/).*@/g, '$1***@').replace(/([?&]password=)[^\s&]*/gi, '$1***');
}

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

export function toServer(url: string): Server {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed?.hostname || !/^rediss?:$/.test(parsed.protocol) || !/^(\/\d*)?$/.test(parsed.pathname) || parsed.hash) {
    // The text is not repeated: nobody can tell where the password is in a URL that doesn't parse.
    throw badOption(
      'the queue must be a URL, with any password as :password@ before the host and / # ? % in it percent-encoded, like redis://host:6379 or rediss://host:6380/0',
    );
  }
  if (!isDecodable(`${parsed.username}:${parsed.password}`))
    throw badOption("the queue's user or password has a bare %: write it as %25");
  if (parsed.searchParams.has('keyPrefix'))
    throw badOption("the queue can't have a keyPrefix: give it a database of its own");
  const database = parsed.pathname.slice(1) || (parsed.searchParams.get('db') ?? '0');
  if (!/^\d{1,9}$/.test(database)) throw badOption("the queue's database must be a number, as in redis://host:6379/3");
  const { protocol, host, hostname } = parsed;
  return {
    url: parsed.href,
    username: decodeURIComponent(parsed.username) || undefined,
    database: Number(database),
    servername: protocol === 'rediss:' && !/^(\[|[\d.]+$)/.test(hostname) ? hostname : undefined,
    name: `${protocol}//${host}`,
  };
}

export function queueError(message: string): TilepathError {
  return new TilepathError('QUEUE_UNUSABLE', hidePasswords(message));
}
