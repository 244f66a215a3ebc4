import { type Size, sizeName } from '../puzzle/size.js';

/** The sizes that get a kernel with their sides as constants. A browser gets only the first. */
export const FIXED_SIZES: readonly Size[] = [
  { width: 4, height: 4 },
  { width: 5, height: 5 },
];

/** What a kernel is for: an exact goal's tables, of one size or of any; every other IDA*; or beams. */
export type Variant = Size | 'any' | 'general' | 'beam';

export function variantName(variant: Variant, shared: boolean): string {
  return `${typeof variant === 'string' ? variant : sizeName(variant)}-${shared ? 'shared' : 'private'}`;
}
