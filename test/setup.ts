import { join } from 'node:path';
import fc from 'fast-check';
import { inject } from 'vitest';

fc.configureGlobal({ seed: 15, numRuns: 100 });
process.env.TILEPATH_STORE = join(inject('folder'), 'store');
delete process.env.TILEPATH_QUEUE;
process.env.npm_config_prefer_offline = 'true';
