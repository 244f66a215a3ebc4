import { badBoard, quote } from '../puzzle/errors.js';
import { type Fault, type Finding, fault, type Note, note, type StatedGoal, type Whole } from './items.js';

/** Boards that have waited for a goal among this many others have none. */
const MAX_WAITING = 10_000;
/** Goals that stand together must agree, and a few are enough to show that they don't. */
const MAX_TOGETHER = 8;

export interface MatchSink {
  board(found: Whole | Fault, goals: readonly StatedGoal[]): void;
  note(note: Note): void;
}

function hasGoalLabel(found: Finding): boolean {
  return found.kind !== 'goal' && (found.label?.role === 'goal' || found.label?.role === 'perhaps');
}

function needsGoal(found: Finding): boolean {
  return found.kind === 'whole' ? !found.goals : found.kind === 'fault' && !found.stray;
}

/**
 * Gives each board the goals that the text states for it. Goals stand either above their boards or below them, and the
 * opening of the text shows which: below, if it begins with a board, and has a labelled goal or ends with a goal.
 */
export class GoalMatcher {
  private readonly below: boolean;
  /** Whether boards have labels too. A goal's label then covers everything up to the next one. */
  private readonly labelsBoards: boolean;
  /** Whether a label such as "Solved" has turned out to be a title. */
  private readonly hasTitle: boolean;
  private goals: StatedGoal[] = [];
  private previous: readonly StatedGoal[] = [];
  /** Whether a board has had these goals. */
  private used = false;
  private underLabel = false;
  private statements = 0;
  private waiting: (Whole | Fault)[] = [];
  /** Whether a board has been handed on without a goal. */
  private hadBare = false;

  /** `complete` is whether the opening is the whole text. */
  constructor(
    opening: readonly Finding[],
    complete: boolean,
    private readonly sink: MatchSink,
  ) {
    const boards = opening.filter((found) => found.kind !== 'goal').filter(needsGoal);
    const [first, second] = boards;
    this.labelsBoards = boards.some((found) => found.label && !hasGoalLabel(found));
    this.hasTitle = first?.label?.role === 'perhaps' && (!second?.label || hasGoalLabel(second));
    const order = opening.filter((found) => found.kind === 'goal' || needsGoal(found));
    const last = order.findLast((found) => found.kind !== 'fault');
    const hasLater = boards.some((found) => this.isGoal(found)) || (complete && last?.kind === 'goal');
    this.below = order.length > 0 && !this.isGoal(order[0]) && hasLater;
  }

  private isGoal(found: Finding): boolean {
    if (found.kind === 'goal') return true;
    return needsGoal(found) && hasGoalLabel(found) && !(this.hasTitle && found.label?.role === 'perhaps');
  }

  push(found: Finding): void {
    const isCovered = this.underLabel && found.kind === 'whole' && !found.label && !found.goals;
    if (found.kind === 'goal' || isCovered || this.isGoal(found)) this.addGoal(found);
    else this.addBoard(found);
  }

  private addGoal(found: Finding): void {
    const { line } = found;
    const isStatement = found.kind === 'goal';
    this.underLabel = this.labelsBoards && !isStatement;
    if (!isStatement && found.label?.role === 'perhaps' && this.statements === 0)
      this.sink.note(note(`taking ${quote(found.label.text)} on line ${found.label.line} as the goal`));
    if (!isStatement && this.hadBare) {
      this.hadBare = false;
      this.refuse('this goal comes too late for the boards above it; put it above them', line);
    }
    // Of two comments above a board, the later counts.
    if (this.used || (isStatement && !this.below)) [this.previous, this.goals, this.used] = [this.goals, [], false];
    if (this.goals.length === 0) this.statements++;
    const value = isStatement ? found.value : found.kind === 'whole' ? found.rows : found.error;
    if (this.goals.length < MAX_TOGETHER)
      this.goals.push({ line, value, lines: found.kind === 'whole' ? found.lines : undefined });
  }

  private addBoard(found: Whole | Fault): void {
    this.underLabel &&= !needsGoal(found);
    if (this.below) {
      this.settle();
      if (this.waiting.push(found) > MAX_WAITING) this.releaseRest();
      return;
    }
    if (found.kind === 'whole' || needsGoal(found)) this.used = true;
    this.hadBare ||= this.goals.length === 0 && needsGoal(found);
    this.sink.board(found, this.goals);
  }

  private refuse(fact: string, line: number): void {
    this.sink.board(fault(badBoard(fact), line, true), []);
  }

  /** Hands on the boards whose goal has come. */
  settle(): void {
    if (!this.below || this.used || this.goals.length === 0) return;
    this.used = true;
    for (const found of this.waiting.splice(0)) this.sink.board(found, this.goals);
  }

  /** The text's only goal holds for the boards after it too. Of several, none does. */
  private releaseRest(): void {
    for (const found of this.waiting.splice(0)) {
      const isLost = this.statements > 1 && found.kind === 'whole' && !found.goals;
      const error = isLost ? badBoard('no goal follows this board, as one does each of the others') : undefined;
      this.sink.board(error ? fault(error, found.line) : found, this.goals);
    }
  }

  /** Hands on every board that still waits. */
  release(): void {
    this.settle();
    this.releaseRest();
  }

  end(): void {
    this.release();
    const values = (goals: readonly StatedGoal[]): string => JSON.stringify(goals.map(({ value }) => value));
    const [goal] = this.goals;
    if (!goal || this.used || values(this.goals) === values(this.previous)) return;
    if (goal.value instanceof Error) this.refuse(`the goal: ${goal.value.fact}`, goal.line);
    else this.refuse('this is a goal, and no board follows it', goal.line);
  }
}
