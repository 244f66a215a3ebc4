import type { TableSet } from '../../tables/kind.js';
import type { Table } from '../../tables/table.js';
import { storedSetOfKey, tableOfKey } from '../../variants/index.js';
import { Format1Partitions, tablesInFormat1 } from './format-1.js';
import type { Database } from './leveldb.js';

const MARK = '.bundle';

/** The empty file that lists a set. */
export function markOf({ key }: TableSet): string {
  return key + MARK;
}

function databaseNamed(name: string): Database[] {
  const [, key, generation] = /^(.+)\.([1-9]\d{0,8})$/.exec(name) ?? [];
  const table = key && tableOfKey(key);
  const tables = table ? [table] : key && tablesInFormat1(key);
  return tables ? [{ name, key, generation: Number(generation), tables }] : [];
}

/** What the names in the store's folder say is there. */
export class Inventory {
  readonly databases: readonly Database[];
  readonly outdated: readonly Database[];
  readonly format1: Format1Partitions;

  constructor(private readonly names: readonly string[]) {
    const all = names
      .flatMap(databaseNamed)
      .sort((a, b) => (a.key === b.key ? b.generation - a.generation : a.key < b.key ? -1 : 1));
    this.databases = all.filter(({ key }, index) => all[index - 1]?.key !== key);
    this.outdated = all.filter((database) => !this.databases.includes(database));
    this.format1 = new Format1Partitions(this.databases);
  }

  /** The database that has exactly this key. */
  named(key: string): Database | undefined {
    return this.databases.find((database) => database.key === key);
  }

  /** Where a table is read from. */
  holder(table: Table, set?: TableSet): Database | undefined {
    return this.named(table.key) ?? this.format1.holder(table, set);
  }

  get marked(): TableSet[] {
    return this.names.flatMap((name) => (name.endsWith(MARK) && storedSetOfKey(name.slice(0, -MARK.length))) || []);
  }

  lists(set: TableSet): boolean {
    return this.names.includes(markOf(set)) || this.format1.databaseOf(set) !== undefined;
  }

  get sets(): TableSet[] {
    const all = [...this.marked, ...this.format1.sets];
    return [...new Map(all.map((set) => [set.key, set])).values()].sort((a, b) => (a.key < b.key ? -1 : 1));
  }
}
