import type { TableSet } from '../../tables/kind.js';
import type { Table } from '../../tables/table.js';
import { storedSetOfKey } from '../../variants/index.js';
import type { Database } from './leveldb.js';

/*
 * The store's format 1, which is read and never written. It has one LevelDB for a whole partition, under the partition's
 * key, and no file that lists the partition. Format 2 has a LevelDB for each table, and that copy is preferred.
 */

/** A partition's key implies its files: the automaton, and a table for each pattern, as it stands. */
export function tablesInFormat1(key: string): Table[] | undefined {
  const set = storedSetOfKey(key);
  return set?.terms && [set.tables[0], ...set.terms.map(({ table }) => table)];
}

/** The partitions of format 1 among a store's databases. */
export class Format1Partitions {
  private readonly partitions: readonly Database[];

  constructor(private readonly databases: readonly Database[]) {
    this.partitions = databases.filter(({ key, tables }) => tables[0].key !== key);
  }

  get sets(): TableSet[] {
    return this.partitions.flatMap(({ key }) => storedSetOfKey(key) ?? []);
  }

  databaseOf(set: TableSet): Database | undefined {
    return this.partitions.find(({ key }) => key === set.key);
  }

  /** A partition that has the table, and of several the given set. */
  holder({ key }: Table, set?: TableSet): Database | undefined {
    const holders = this.partitions.filter(({ tables }) => tables.some((table) => table.key === key));
    return holders.find((database) => database.key === set?.key) ?? holders[0];
  }

  /** The indexes of a partition's tables that have no copy in format 2. */
  uncopied({ tables }: Database): number[] {
    return [...tables.keys()].filter((index) => !this.databases.some(({ key }) => key === tables[index].key));
  }
}
