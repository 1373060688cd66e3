import { html } from 'hono/html';
import { formatDuration } from '../../../base/time.ts';
import { isOnItsWay } from '../../../domain/release/release.ts';
import { evidenceBadge, harmBadge } from './changes.ts';
import type { Install } from './installs.ts';
import { badge, type Markup } from './parts.ts';
import { healthOf, STATES, type Standing } from './standing.ts';

/**
 * Returns a key for grouping installs. Installs with the same key look the same on the page, apart from the soak that
 * is left.
 */
export function likenessOfInstall({ operator, stale, pending }: Install): string {
  const { version, health, soak } = operator;
  const waits = pending && [
    pending.version,
    waitOf(pending).label,
    pending.change?.harm === 'new' && pending.change.outcome,
    pending.change?.evidence?.status,
  ];
  return JSON.stringify([version, health, stale, soak && soak.endsAt === null, waits]);
}

function waitOf({ release }: NonNullable<Install['pending']>): Standing {
  if (release && !isOnItsWay(release)) return STATES.held;
  return release?.needsPerson === false ? STATES.waiting : STATES['awaits-approval'];
}

/**
 * Shows the version, its health, the pending upgrade and the soak that is left, for a group of installs with the same
 * key.
 */
export function installCell(alike: [Install, ...Install[]], now: number): Markup {
  const [{ operator, stale, pending }] = alike;
  const own = alike.flatMap(({ operator: { soak } }) => (soak ? (soak.endsAt ? soak.endsAt - now : soak.leftMs) : []));
  const upstream = alike.flatMap((one) => (one.pending?.change?.evidence?.until ?? Number.NaN) - now || []);
  const evidence = pending?.change?.evidence;
  const isPaused = operator.soak?.endsAt === null;
  return html`<p class="marks"><b>${operator.version ?? 'not installed'}</b> ${badge(healthOf(operator.health, stale))}</p>
${!stale && own.length > 0 && html`<p class="soft">${soakLeft(own)}${isPaused && ', paused'}</p>`}
${pending && html`<p class="marks pending">→ ${pending.version && html`<b>${pending.version}</b>`} ${pending.change?.harm === 'new' && harmBadge(pending.change)} ${badge(waitOf(pending))} ${evidence && ['failed', 'untested'].includes(evidence.status) && evidenceBadge(evidence)}</p>`}
${!stale && upstream.length > 0 && html`<p class="soft">${soakLeft(upstream)} upstream</p>`}`;
}

function soakLeft(times: number[]): string {
  const [least, most] = [Math.min(...times), Math.max(...times)].map((ms) => formatDuration(Math.max(0, ms)));
  if (Math.max(...times) <= 0) return 'No soak left';
  return `${least === most ? most : `${least} to ${most}`} of soak left`;
}
