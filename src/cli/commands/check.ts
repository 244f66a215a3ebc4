import type { Command } from 'commander';
import { addCommand, type Flags } from '../flags.js';
import { readSolution, SOLUTION_FLAGS, solutionOptions, takeSolution } from '../input/solution.js';
import { printCheck } from '../output/check-text.js';
import { withSession } from '../with-session.js';

async function check(
  first: string | undefined,
  second: string | undefined,
  given: Flags & { readonly steps?: boolean },
): Promise<void> {
  const { board, moves, flags } = await readSolution(first, second, given);
  await withSession(flags, async (session) =>
    printCheck(
      board,
      await session.check(board, moves, { ...solutionOptions(flags), steps: given.steps, cost: flags.cost }),
      flags,
    ),
  );
}

export function addCheck(program: Command): void {
  const text = {
    name: 'check',
    description:
      'replay moves: do they solve the board, and how far above optimal are they (3 s for that, or --time-limit)',
    examples: [
      'tilepath check "0 1 3/4 2 5/7 8 6" RDRD',
      'tilepath check scramble.txt "L2U2" --notation tile',
      'tilepath check --scramble ULDLU DRURD --steps',
    ],
  };
  takeSolution(addCommand(program, text, [...SOLUTION_FLAGS, 'cost']))
    .option('--steps', 'show where the moves lost time, and the better move there')
    .action(check);
}
