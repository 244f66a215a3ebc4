import type { TableSet } from '../../tables/kind.js';
import type { Table } from '../../tables/table.js';
import { storedSetOfKey, tableOfKey } from '../../variants/index.js';
import { tablesInFormat1 } from './table-files.js';

const MARK = '.bundle';

/** A LevelDB, named `<key>.<generation>`. A rebuild gets the next generation, and the highest one counts. */
export interface Database {
  readonly name: string;
  /** A table's, or in format 1 a partition's. */
  readonly key: string;
  readonly generation: number;
  /** In the order of its files. */
  readonly tables: readonly Table[];
}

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

  constructor(private readonly names: readonly string[]) {
    const all = names
      .flatMap(databaseNamed)
      .sort((a, b) => (a.key === b.key ? b.generation - a.generation : a.key < b.key ? -1 : 1));
    this.databases = all.filter(({ key }, index) => all[index - 1]?.key !== key);
    this.outdated = all.filter((database) => !this.databases.includes(database));
  }

  /** The database that has exactly this key. */
  named(key: string): Database | undefined {
    return this.databases.find((database) => database.key === key);
  }

  /** Where a table is read from: its own database, else one of format 1, and of those the set's own. */
  holder({ key }: Table, set?: TableSet): Database | undefined {
    const holders = this.databases.filter(({ tables }) => tables.some((table) => table.key === key));
    return this.named(key) ?? holders.find((database) => database.key === set?.key) ?? holders[0];
  }

  get marked(): TableSet[] {
    return this.names.flatMap((name) => (name.endsWith(MARK) && storedSetOfKey(name.slice(0, -MARK.length))) || []);
  }

  lists(set: TableSet): boolean {
    return this.names.includes(markOf(set)) || this.named(set.key) !== undefined;
  }

  get sets(): TableSet[] {
    const all = [
      ...this.marked,
      ...this.databases.flatMap(({ key }) => (tableOfKey(key) ? [] : (storedSetOfKey(key) ?? []))),
    ];
    return [...new Map(all.map((set) => [set.key, set])).values()].sort((a, b) => (a.key < b.key ? -1 : 1));
  }
}
