import { Automaton } from '../ida/automaton.js';
import { MAX_SLOTS } from '../kernel/layout.js';
import { maskOf } from '../pdb/cohorts.js';
import { evaluate, slotValue } from '../pdb/lookup.js';
import type { Partition, Pattern } from '../pdb/partition.js';
import { PatternTable, patternIn, tableFor } from '../pdb/table.js';
import { layPatterns, nodeCostOf } from '../pdb/views.js';
import type { Domain } from '../puzzle/frame.js';
import { cellCount } from '../puzzle/size.js';
import type { TableSet } from '../tables/kind.js';
import type { Table } from '../tables/table.js';
import type { Combinations } from '../tables/tiers.js';

/** Far more than the tiers make. Tables of a few tiles each could have millions. */
const MAX_COVERS = 4000;

/** The partitions that some tables can make, each as indexes into one list of patterns. */
interface Covers {
  readonly patterns: readonly Pattern[];
  readonly covers: readonly (readonly number[])[];
}

/** Every pattern that one of the tables serves, for a blank with this home. */
function placements(tables: readonly PatternTable[], { blankHome }: Domain): Pattern[] {
  const images = new Set(tables.flatMap((table) => table.images).filter((image) => image[blankHome] === '_'));
  return [...images].map(patternIn);
}

/** Every way to cover all cells but the blank's home with patterns that the tables serve, and not many more than it takes. */
function coversBy(tables: readonly PatternTable[], domain: Domain): Covers {
  const all = placements(tables, domain);
  const masks = all.map(maskOf);
  const most = Math.ceil((cellCount(domain) - 1) / Math.max(...tables.map(({ cells }) => cells.length))) + 1;
  const found: number[][] = [];
  const extend = (free: number, chosen: number[]): void => {
    if (free === 0) found.push(chosen);
    else if (chosen.length < most && found.length < MAX_COVERS) {
      for (const [index, mask] of masks.entries()) {
        if ((mask & free & -free) !== 0 && (mask & ~free) === 0) extend(free ^ mask, [...chosen, index]);
      }
    }
  };
  extend(2 ** cellCount(domain) - 1 - (1 << domain.blankHome), []);
  const used = [...new Set(found.flat())];
  return {
    patterns: used.map((index) => all[index]),
    covers: found.map((cover) => cover.map((index) => used.indexOf(index))),
  };
}

/** The partitions that some tables can make. `setOf` takes some of them as views, with the deepest of the automata. */
export function combinationsOf(
  tables: readonly Table[],
  domain: Domain,
  setOf: (views: Partition[], automaton: Automaton) => TableSet,
): Combinations | undefined {
  const { patterns, covers } = coversBy(
    tables.filter((table) => table instanceof PatternTable),
    domain,
  );
  const [automaton] = tables.filter((table) => table instanceof Automaton).sort((a, b) => b.depth - a.depth);
  if (covers.length === 0 || !automaton) return undefined;
  const masks = patterns.map(maskOf);
  const used = new Set(patterns.map((pattern) => tableFor(domain, pattern, domain.blankHome).key));
  const partitionOf = (cover: number): Partition => ({
    ...domain,
    patterns: covers[cover].map((pattern) => patterns[pattern]).sort((a, b) => a[0] - b[0]),
  });
  return {
    count: covers.length,
    tables: tables.filter((table) => table === automaton || used.has(table.key)),
    lookUps: patterns.length,
    setOf: (chosen) => setOf(chosen.map(partitionOf), automaton),
    nodeCost: (chosen) =>
      nodeCostOf(domain, new Set(chosen.flatMap((cover) => covers[cover].map((pattern) => masks[pattern])))),
    reader: (arena) => {
      const groups = Array.from({ length: Math.ceil(patterns.length / MAX_SLOTS) }, (_, group) =>
        layPatterns(arena, domain, patterns.slice(group * MAX_SLOTS, (group + 1) * MAX_SLOTS)),
      );
      const [area, values] = [arena.lookupArea, new Int32Array(patterns.length)];
      return (board) => {
        for (let pattern = 0; pattern < patterns.length; pattern++) {
          if (pattern % MAX_SLOTS === 0) evaluate(area, groups[pattern / MAX_SLOTS], board, domain.blankHome);
          values[pattern] = slotValue(area, pattern % MAX_SLOTS);
        }
        return covers.map((cover) => {
          let sum = 0;
          for (const pattern of cover) sum += values[pattern];
          return sum;
        });
      };
    },
  };
}
