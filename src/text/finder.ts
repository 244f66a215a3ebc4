import type { Size } from '../puzzle/size.js';
import { GridReader } from './grids/grid-reader.js';
import { Scanner } from './grids/scanner.js';
import type { Columns } from './grids/typed-line.js';
import type { Emit, Finding, Remark } from './items.js';
import { LineSplitter } from './lines.js';
import { BurnsFormat } from './records/burns.js';
import { CsvFormat } from './records/csv.js';
import { JsonFormat } from './records/json.js';
import type { Format, Outlet } from './records/record-format.js';
import { scramblesOfLine } from './scrambles.js';

/**
 * Finds the boards and goals in text that arrives in pieces, in bounded memory. Each line goes to the format that knows
 * it for a record, and is otherwise read as typed. A fault spoils one board, and reading goes on. What spoils the rest
 * of the text, such as a limit, is thrown.
 */
export class Finder {
  private readonly lines = new LineSplitter((text, line) => this.route(text, line));
  private readonly formats: readonly Format[];
  private readonly scanner: Scanner;
  private readonly grids: GridReader;

  constructor(
    size: Size | undefined,
    columns: Columns | undefined,
    emit: Emit<Finding | Remark>,
    /** Whether each line that is no record is a scramble. */
    private readonly ofScrambles = false,
  ) {
    this.grids = new GridReader(size, emit);
    this.scanner = new Scanner((item) => this.grids.push(item), columns);
    const outlet: Outlet = {
      item: (item) => this.scanner.insert(item),
      typed: (text, line) => this.typed(text, line),
    };
    // Columns say where the tiles are, whatever a header says.
    this.formats = [...(columns ? [] : [new CsvFormat(outlet)]), new JsonFormat(outlet), new BurnsFormat(outlet)];
  }

  private route(text: string, line: number): void {
    if (this.formats.find((format) => format.isOpen)?.take(text, line)) return;
    for (const format of this.formats) if (format.take(text, line)) return;
    this.typed(text, line);
  }

  private typed(text: string, line: number): void {
    if (!this.ofScrambles || /^[\s[\],]*$/.test(text)) this.scanner.push(text, line);
    else
      for (const found of scramblesOfLine(text))
        this.scanner.insert({ kind: 'whole', line, rows: [[]], isRecord: true, ...found });
  }

  push(text: string): void {
    try {
      this.lines.push(text);
    } catch (error) {
      // The boards before the trouble are not lost with it.
      this.grids.decide(false);
      throw error;
    }
  }

  /** For input that has paused. Returns whether it has come to rest after a board. */
  settle(): boolean {
    return this.grids.settle();
  }

  end(pairs: boolean): void {
    if (this.lines.hasRest) this.push('\n');
    for (const format of this.formats) format.end();
    this.scanner.end();
    this.grids.end(pairs);
  }
}
