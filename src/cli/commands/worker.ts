import { badOption } from '../../puzzle/errors.js';
import { signal } from '../exit.js';
import { type CommandSpec, chosenSets, type Flags } from '../flags.js';
import { onProgress, tell } from '../output/terminal.js';
import { queueUrl, withSession } from '../with-session.js';

async function worker(flags: Flags): Promise<void> {
  const url = queueUrl(flags);
  if (url === undefined)
    throw badOption('a worker needs a queue: give --queue redis://host:6379, or set TILEPATH_QUEUE');
  const only = flags.partition === undefined || flags.partition === 'auto' ? undefined : chosenSets(flags);
  const { work } = await import('../../hosts/queue/worker.js');
  await withSession(flags, (session) => work(url, session, { ...flags, only, signal, onProgress, tell }));
}

export const WORKER: CommandSpec = {
  name: 'worker',
  description: 'work for a "solve --queue" that runs elsewhere; with --partition, only on those tables',
  examples: ['tilepath worker --queue redis://host:6379'],
  action: worker,
};
