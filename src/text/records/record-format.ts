import type { Emit, Item, Remark } from '../items.js';

/** A kind of record. It is shown each line as it stands in the input, before anything is cleaned or cut off. */
export interface Format {
  /** Whether it holds lines that the next may continue. It is then asked first. */
  readonly isOpen: boolean;
  /** Returns false for a line that is not its own. */
  take(text: string, line: number): boolean;
  end(): void;
}

/** Where a format sends what it has taken. */
export interface Outlet {
  readonly item: Emit<Item | Remark>;
  /** Text that has turned out to be no record. */
  typed(text: string, line: number): void;
}

export interface Line {
  readonly text: string;
  readonly line: number;
}
