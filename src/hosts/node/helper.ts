import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../puzzle/errors.js';
import type { Helper } from '../../runtime/host.js';
import { Answers } from '../../runtime/pool.js';
import { PACKAGE_FOLDER, packageFile } from './package.js';

const HELPER_FILE = 'dist/node/helper.js';

/** A bundler leaves their file behind, and so may a tool that copies only what a program imports. */
export const CAN_START_HELPERS: boolean = PACKAGE_FOLDER !== undefined && existsSync(packageFile(HELPER_FILE));

export function startHelper<Item, Result>(): Helper<Item, Result> {
  // A worker inherits NODE_OPTIONS, and under --input-type it refuses to start from a file.
  const worker = new Worker(`import(${JSON.stringify(pathToFileURL(packageFile(HELPER_FILE)))})`, {
    eval: true,
    // The host's flags may be ones that a worker refuses.
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 2 },
  });
  const answers = new Answers<Result>();
  worker.on('error', (error) => answers.die(messageOf(error)));
  worker.on('exit', (code) => answers.die(`it ended with code ${code}`));
  worker.on('message', (message) => {
    answers.take(message);
    if (answers.isIdle) worker.unref();
  });
  worker.unref();

  return {
    ready: answers.next().then(() => undefined),
    run: (item) => {
      worker.ref();
      worker.postMessage(item);
      return answers.next();
    },
    stop: async () => {
      answers.die('it was stopped');
      worker.ref();
      await worker.terminate();
    },
  };
}
