import { unreadable } from '../../hosts/store/files.js';
import { InputError } from '../../puzzle/errors.js';
import { namesFile, readText } from './streams.js';

const MAX_MOVES_LENGTH = 200e6;

/** Moves that are given as text, as a file or as `-`. */
export async function movesText(argument: string): Promise<string> {
  if (!namesFile(argument)) return argument;
  let text = '';
  try {
    for await (const piece of readText(argument)) {
      text += piece ?? '';
      if (text.length > MAX_MOVES_LENGTH) break;
    }
  } catch (error) {
    throw unreadable(argument, error);
  }
  if (text.length > MAX_MOVES_LENGTH)
    throw new InputError('INVALID_MOVES', 'the moves are longer than the limit of 200 MB');
  return text;
}
