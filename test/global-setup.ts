import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One folder holds all that the tests write, with a store that they share so that tables are built once. */
export default function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'tilepath-test-'));
  chmodSync(folder, 0o755);
  project.provide('folder', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
