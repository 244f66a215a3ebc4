import type { InputError } from '../puzzle/errors.js';
import type { Size } from '../puzzle/size.js';
import type { Cell } from './cells.js';

/* Reading has two halves. The scanner turns text into these items, and a layout turns the items into boards. */

/** A goal as the input states it: text, or tiles. */
export type OwnGoal = string | readonly number[];

/** A row of cells, which only the file's layout can tell to be a board, a row of one, a size or a count. */
export interface Row {
  readonly kind: 'row';
  readonly line: number;
  readonly cells: readonly Cell[];
  /** The row as written, if it is one token that could hold a cell in each character. */
  readonly token?: string;
  /** Whether all its cells are letters: a row in hex digits, or a header. */
  readonly letters?: boolean;
  readonly goal?: OwnGoal;
}

/** Cells that are one board, whatever the layout. One row is the whole board in a line. */
export interface Whole {
  readonly kind: 'whole';
  readonly line: number;
  readonly rows: readonly (readonly Cell[])[];
  readonly size?: Size;
  readonly goal?: OwnGoal;
}

export interface Fault {
  readonly kind: 'fault';
  readonly line: number;
  readonly error: InputError;
}

export type Item =
  | Row
  | Whole
  | Fault
  | { readonly kind: 'words'; readonly line: number; readonly text: string }
  | { readonly kind: 'size'; readonly line: number; readonly size: Size; readonly text: string }
  | { readonly kind: 'gap'; readonly line: number };

export type Emit<What = Item> = (item: What) => void;

export function fault(error: InputError, line: number): Fault {
  return { kind: 'fault', line, error };
}
