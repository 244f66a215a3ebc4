import { type Bundle, bundleOfKey } from '../../tables/bundle.js';
import { type Part, partOfKey } from '../../tables/part.js';
import { partsInFormat1 } from './part-files.js';

const MARK = '.bundle';

/** A LevelDB, named `<key>.<generation>`. A rebuild gets the next generation, and the highest one counts. */
export interface Database {
  readonly name: string;
  /** A part's, or in format 1 a partition's. */
  readonly key: string;
  readonly generation: number;
  /** In the order of its files. */
  readonly parts: readonly Part[];
}

/** The empty file that lists a bundle. */
export function markOf({ key }: Bundle): string {
  return key + MARK;
}

function databaseNamed(name: string): Database[] {
  const [, key, generation] = /^(.+)\.([1-9]\d{0,8})$/.exec(name) ?? [];
  const part = key && partOfKey(key);
  const parts = part ? [part] : key && partsInFormat1(key);
  return parts ? [{ name, key, generation: Number(generation), parts }] : [];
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

  /** Where a part is read from: its own database, else one of format 1, and of those the bundle's own. */
  holder({ key }: Part, bundle?: Bundle): Database | undefined {
    const holders = this.databases.filter(({ parts }) => parts.some((part) => part.key === key));
    return this.named(key) ?? holders.find((database) => database.key === bundle?.key) ?? holders[0];
  }

  get marked(): Bundle[] {
    return this.names.flatMap((name) => (name.endsWith(MARK) && bundleOfKey(name.slice(0, -MARK.length))) || []);
  }

  lists(bundle: Bundle): boolean {
    return this.names.includes(markOf(bundle)) || this.named(bundle.key) !== undefined;
  }

  get bundles(): Bundle[] {
    const all = [
      ...this.marked,
      ...this.databases.flatMap(({ key }) => (partOfKey(key) ? [] : (bundleOfKey(key) ?? []))),
    ];
    return [...new Map(all.map((bundle) => [bundle.key, bundle])).values()].sort((a, b) => (a.key < b.key ? -1 : 1));
  }
}
