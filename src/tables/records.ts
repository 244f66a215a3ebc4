import * as L from '../kernel/layout.js';
import { nodeLayout } from '../kernel/variants.js';
import { neighbor } from '../puzzle/moves.js';
import { cellCount, cellDistance } from '../puzzle/size.js';
import {
  cellsWhere,
  factorial,
  goalCohort,
  maskOf,
  regionShifts,
  rowBytes,
  writeGeometry,
  writeIndex,
} from './cohorts.js';
import { mirrorOf, type Partition, shapeOf } from './partition.js';
import { passingChange } from './ranks.js';

/* The records that tell the kernel about a partition, as `kernel/layout.ts` describes them. */

interface Addresses {
  readonly indexes: readonly number[];
  readonly tables: readonly number[];
}

function nearerCells(partition: Partition, home: number): number[] {
  const away = (cell: number): number => (cell < 0 ? Infinity : cellDistance(partition.width, cell, home));
  return [0, 1, 2, 3].map((direction) =>
    cellsWhere(partition, (cell) => away(neighbor(partition, cell, direction)) < away(cell)),
  );
}

function writePatterns(words: Uint32Array, partition: Partition, { indexes, tables }: Addresses): void {
  partition.patterns.forEach((pattern, index) => {
    const record = L.PATTERNS + index * L.PATTERN_BYTES;
    const row = rowBytes(partition, pattern.length);
    writeIndex(words.buffer, indexes[index], partition, pattern.length);
    words[(record + L.PATTERN_TABLE) / 4] = tables[index];
    words[(record + L.PATTERN_ROW_BYTES) / 4] = row;
    words[(record + L.PATTERN_INDEX) / 4] = indexes[index];
    words[(record + L.PATTERN_HOMES) / 4] = maskOf(pattern);
    words[(record + L.PATTERN_GOAL) / 4] = goalCohort(partition, pattern, partition.blankHome);

    pattern.forEach((home, place) => {
      const tile = L.TILES + home * L.TILE_BYTES;
      const isOdd = (cell: number): boolean => cellDistance(partition.width, cell, home) % 2 === 1;
      words[(tile + L.TILE_LABEL) / 4] = index * L.MAX_PATTERN_TILES + place;
      new Uint8Array(words.buffer)[L.HOMES + index * L.MAX_PATTERN_TILES + place] = home;
      words.set(nearerCells(partition, home), L.NEARER / 4 + home * 4);
      words[(tile + L.TILE_EARLIER) / 4] = maskOf(pattern.slice(0, place));
      words[(tile + L.TILE_WEIGHT) / 4] = factorial(place) * row;
      words[(tile + L.TILE_ODD_CELLS) / 4] = cellsWhere(partition, isOdd);
    });
  });
}

function writeConstants(view: DataView): void {
  for (let place = 0; place < L.MAX_PATTERN_TILES; place++) {
    for (let other = 0; other < L.MAX_PATTERN_TILES; other++) {
      if (other === place) continue;
      const change = passingChange(place, other);
      const lane = other > place ? other : L.MAX_PATTERN_TILES + place;
      view.setInt32(L.PASSING + place * 64 + other * 4, change, true);
      view.setInt8(L.PASSING_LOW + lane, change & 127);
      view.setInt8(L.PASSING_HIGH + lane, change >> 7);
    }
  }
  for (let lanes = 0; lanes < 16; lanes++) {
    const kept = [0, 1, 2, 3].filter((lane) => (lanes >> lane) & 1);
    for (const [to, from] of kept.entries()) {
      view.setUint32(L.PACKINGS + lanes * 16 + to * 4, 0x03020100 + from * 0x04040404, true);
    }
  }
}

function writeMoves(view: DataView, partition: Partition, cellsByView: readonly (readonly number[])[]): void {
  const cells = cellCount(partition);
  const shifts = regionShifts(partition);
  for (let move = 0; move < cells * 4; move++) {
    const next = neighbor(partition, move >> 2, move & 3);
    if (next < 0) continue;
    cellsByView.forEach((cellInView, index) => {
      const [from, to] = [cellInView[next], cellInView[move >> 2]];
      const sign = Math.trunc((to - from) / partition.width);
      const kind = sign === 0 && cellsByView.length > 1 ? L.MOVE_SIDEWAYS : L.MOVE_UPRIGHT;
      const record = L.MOVES + move * L.MOVE_BYTES + kind;
      const board = L.NODE_BOARD + index * cells;
      view.setUint32(record + L.MOVE_FLIP, maskOf([from, to]), true);
      view.setUint32(record + L.MOVE_REGION_FACTOR, 2 ** (28 - (shifts[from] % 32)), true);
      view.setUint8(record + L.MOVE_FROM, board + from);
      view.setUint8(record + L.MOVE_TO, board + to);
      view.setUint8(record + L.MOVE_PASSED, board + Math.min(from, to) + 1);
      view.setUint8(record + L.MOVE_REGION_WORD, shifts[from] < 32 ? 4 : 8);
      view.setUint16(record + L.MOVE_SLACK_UNIT, 256 ** index, true);
      view.setInt16(record + L.MOVE_SIGN, sign, true);
    });
  }
}

export function writeRecords(buffer: ArrayBufferLike, partition: Partition, addresses: Addresses): void {
  const words = new Uint32Array(buffer);
  const view = new DataView(buffer);
  const cells = [...Array(cellCount(partition)).keys()];
  const mirror = mirrorOf(partition);
  writeGeometry(buffer, partition);
  words[L.SHAPE_PATTERNS / 4] = partition.patterns.length;
  words[L.SHAPE_VIEWS / 4] = mirror ? 2 : 1;
  words[L.SHAPE_NODE_BYTES / 4] = nodeLayout(shapeOf(partition)).bytes;
  new Uint8Array(buffer).set(mirror ?? cells, L.MIRROR_CELLS);
  writePatterns(words, partition, addresses);
  writeConstants(view);
  writeMoves(view, partition, mirror ? [cells, mirror] : [cells]);
}
