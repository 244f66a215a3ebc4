import type { Readable, Ready } from '../../api/front-door.js';
import { copyOfMachine, type MachineCopy, machineFrom } from '../../kernel/kernel.js';
import type { Shelved } from '../../supply/shelf.js';
import { Lookup } from '../../tables/lookup.js';
import type { Views } from '../../tables/views.js';

/* An engine's `heuristic` is synchronous, so the page gets a copy of the worker's memory, and no code to build tables. */

export interface TableCopy {
  readonly copy: MachineCopy;
  readonly work: number;
  readonly members: readonly Omit<Views, 'machine'>[];
}

/** For the worker. All of the views lie in one arena. */
export function copyOf(members: readonly Shelved[]): TableCopy {
  const [{ arena, machine }] = members;
  const { work } = arena.lookup;
  return {
    copy: copyOfMachine(machine),
    work,
    members: members.map(({ arena: _arena, machine: _machine, ...plain }) => plain),
  };
}

/** For the page. */
export function readyIn({ copy, work, members }: TableCopy): Ready {
  const arena = { lookup: new Lookup(machineFrom(copy), work) };
  const views = new Map<string, Readable>(members.map((member) => [member.plan.key, { ...member, arena }]));
  return ({ key }) => views.get(key);
}
