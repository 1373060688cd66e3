import { firstFew } from '../../base/lists.ts';
import { quoted } from '../../base/text.ts';

/** The problems that a validation rule finds. `since` is the first release of opm that has the rule. */
export type Findings = Generator<[code: string, text: string, since?: string | undefined]>;

/** How many names a message lists. */
export const NAMED = 5;

export function repeated(names: string[]): Set<string> {
  const seen = new Set<string>();
  const again = new Set<string>();
  for (const name of names) (seen.has(name) ? again : seen).add(name);
  return again;
}

export const listed = (names: string[]): string => firstFew(names.map(quoted), NAMED);
