/**
 * What would mend a fault, as a code and values. The core states only the fact and this; the library, the command line
 * and the page each have their own `Wording` for it.
 */
export type Remedy =
  /** Give an option, by its name in the library. Any one of the `values` would do. */
  | { readonly code: 'set-option'; readonly option: string; readonly values?: readonly string[] }
  | {
      readonly code: 'rebuild-tables';
      readonly size: string;
      readonly goal: string;
      readonly partition: string;
      readonly metric?: 'multi';
    }
  | { readonly code: 'verify-tables' }
  | { readonly code: 'alike-goal' };

/** A clause that tells what to do, or nothing if the reader has no way to do it. */
export type Wording = (remedy: Remedy) => string | undefined;

export function setOption(option: string, ...values: string[]): Remedy {
  return { code: 'set-option', option, values };
}

export const libraryWording: Wording = (remedy) => {
  if (remedy.code === 'alike-goal') return 'alike tiles need a goal that repeats them too';
  if (remedy.code === 'verify-tables') return 'remove the stored tables, so that they are built again';
  if (remedy.code === 'rebuild-tables') return 'remove them, so that they are built again';
  const values = remedy.values?.map((value) => `"${value}"`).join(' or ');
  return `set the option ${remedy.option}${values ? ` to ${values}` : ''}`;
};

export function withRemedy(fact: string, remedy: Remedy | undefined, wording: Wording): string {
  const advice = remedy && wording(remedy);
  return advice ? `${fact}: ${advice}` : fact;
}
