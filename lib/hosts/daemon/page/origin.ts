import { html } from 'hono/html';
import type { ServingOrigin } from '../../../domain/release/serving.ts';
import { type Markup, moment } from './parts.ts';

const CAUSES: Record<ServingOrigin['cause'], string> = {
  roll: 'Rolled by the poller',
  approval: 'Approved',
  emergency: 'Approved as an emergency',
  rollback: 'Rolled back by the poller',
  lock: 'Locked',
  unlock: 'Unlocked',
  pin: 'Pinned',
  unpin: 'Unpinned',
  'first-seen': 'Already serving when the poller first saw the catalog',
  'spec-edit': 'Written into the spec',
  external: "Pulled by a restart, or by OLM's own poll",
};

/** Who brought the digest that serves, when and why. */
export function originLine({ cause, by, reason, approvedAt, since }: ServingOrigin, now: number): Markup {
  const at = approvedAt
    ? html` at ${moment(Date.parse(approvedAt), now)}`
    : by && since && html`, and serving since ${moment(Date.parse(since), now)}`;
  return html`${CAUSES[cause]}${by && html` by <b>${by}</b>`}${at}${reason ? `: ${reason}` : '.'}`;
}

/** Whether a person let the digest through, which is worth a line in a list. */
export function isPersonsChoice({ cause }: ServingOrigin): boolean {
  return ['approval', 'emergency', 'pin'].includes(cause);
}
