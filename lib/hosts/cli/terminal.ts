import { dump } from 'js-yaml';
import type { Clock } from '../../base/clock.ts';
import { visible } from '../../base/text.ts';

/** The process as a command sees it. */
export interface Terminal {
  /** Results. */
  out(text: string): void;
  /** Progress, warnings and logs. */
  err(text: string): void;
  env: NodeJS.ProcessEnv;
  /** The demo's, which skips hours. `sync`, `status`, `operators` and `history` go by it. */
  clock?: Clock;
}

export type Format = 'table' | 'json' | 'yaml';

export function render(format: Format, value: object, forPeople: () => string): string {
  if (format === 'json') return `${visible(JSON.stringify(value, null, 2))}\n`;
  return format === 'yaml' ? dump(value, { lineWidth: -1, noRefs: true }) : forPeople();
}
