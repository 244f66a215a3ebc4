import { Session } from '../api/session.js';
import type { Platform } from '../engine/platform.js';
import { nodePlatform } from '../hosts/node/platform.js';
import type { Flags } from './flags.js';
import { tell } from './output/terminal.js';
import { commandWording, describeForCommand } from './output/wording.js';

export function commandPlatform(flags: Flags): ReturnType<typeof nodePlatform> {
  return { ...nodePlatform(flags), describe: describeForCommand, wording: commandWording, buildsUnasked: true };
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
