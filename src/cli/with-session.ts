import { Session } from '../api/session.js';
import type { Platform } from '../engine/platform.js';
import { nodePlatform } from '../hosts/node/platform.js';
import type { Flags } from './flags.js';
import { tell } from './output/terminal.js';
import { commandWording, describeForCommand } from './output/wording.js';

export function commandPlatform(flags: Flags): ReturnType<typeof nodePlatform> {
  return {
    ...nodePlatform(flags),
    describe: describeForCommand,
    wording: commandWording,
    buildsUnasked: true,
    answersInterrupts: true,
  };
}

export async function withSession(
  flags: Flags,
  use: (session: Session) => Promise<void>,
  extras?: Partial<Platform>,
): Promise<void> {
  const session = new Session({ ...commandPlatform(flags), ...extras });
  for (const notice of session.untold) tell(describeForCommand(notice));
  try {
    await use(session);
  } finally {
    await session.close();
  }
}

export function queueUrl({ queue }: Flags): string | undefined {
  return queue ?? (process.env.TILEPATH_QUEUE || undefined);
}

/** Long searches under way for each thread, so that it has its next task at hand. */
const BOARDS_PER_THREAD = 2;

/** What a platform needs for a batch whose results are written in order. */
export function forBatch(flags: Flags): Partial<Platform> {
  const { count } = commandPlatform(flags).threads;
  return { upcoming: [], longSearches: () => (count > 1 ? count * BOARDS_PER_THREAD : 1) };
}
