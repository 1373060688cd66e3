import { html } from 'hono/html';
import { firstFew, groupsOf } from '../../../base/lists.ts';
import { counted } from '../../../base/text.ts';
import { formatDuration } from '../../../base/time.ts';
import type { PreflightItem } from '../../../domain/preflight/items.ts';
import type { ClusterView } from '../board.ts';
import { badge, copyable, fold, idOf, type Markup, moment, prose } from './parts.ts';
import { clusterStanding, PARTLY_READ, type Standing } from './standing.ts';

const SHOWN_APART = 3;
/** Worst first. */
const RESULTS: [PreflightItem['result'], Standing][] = [
  ['fail', { tone: 'bad', label: 'Would fail' }],
  ['unknown', { tone: 'warn', label: 'Not checked' }],
  ['warn', { tone: 'warn', label: 'Warning' }],
];

/**
 * Shows a notice for each cluster that could not be read in full. Many clusters with the same problem share one notice.
 */
export function clusterNotices(clusters: ClusterView[], now: number): Markup[] {
  const troubled = clusters.filter((cluster) => clusterStanding(cluster, now).tone !== 'good');
  return groupsOf(troubled, (cluster) => `${clusterStanding(cluster, now).label} ${cluster.lastPass?.reason}`)
    .flatMap((alike) => (alike.length > SHOWN_APART ? [alike] : alike.map((one): [ClusterView] => [one])))
    .map(([first, ...others]) => {
      const standing = clusterStanding(first, now);
      const names = [first, ...others].map(({ name }) => name);
      const rest = others.map((cluster) => html`<p><b>${cluster.name}:</b> ${causeOf(cluster, now)}</p>`);
      return html`<section class="panel notice ${standing.tone}" id="${idOf('cluster', first.name)}">${badge(standing)}<div>
<h2>${rest.length > 0 ? 'Clusters' : 'Cluster'} ${firstFew(names)}</h2>
<p>${rest.length > 0 && html`<b>${first.name}:</b> `}${causeOf(first, now)}</p>
${rest.length > 0 && fold(idOf('clusters', first.name), html`The other ${rest.length}`, rest)}</div></section>`;
    });
}

function causeOf(cluster: ClusterView, now: number): Markup {
  const { lastPass, reachedAt, awaitedSince } = cluster;
  let cause = `A pass has been due for ${formatDuration(now - (awaitedSince ?? now))}.`;
  if (lastPass?.ok === false) cause = lastPass.message;
  if (clusterStanding(cluster, now) === PARTLY_READ)
    cause = `Catalogs of kind ${lastPass?.unlisted.join(' and ')} could not be listed. The log has the cause.`;
  return html`${prose(cause)} ${reachedAt === null ? 'The cluster has not been reached yet.' : html`Last reached at ${moment(reachedAt, now)}.`}`;
}

/** Shows which operators and plans could not be read, so that the reader doesn't conclude that nothing waits. */
export function operatorNotices(clusters: ClusterView[]): Markup[] {
  const faults = clusters.flatMap(({ name, operators, planFaults }) =>
    [...operators.flatMap(({ kind, fault }) => (fault ? `${kind}s can't be read: ${fault}.` : [])), ...planFaults].map(
      (text) => ({ name, text }),
    ),
  );
  return groupsOf(faults, ({ text }) => text).map((alike) => {
    const [{ text }] = alike;
    return html`<p class="panel notice-text warn" id="${idOf('fault', text)}"><b>${firstFew(alike.map(({ name }) => name))}:</b> ${prose(text)}</p>`;
  });
}

/**
 * Shows the preflight as one line, which opens to its findings and their remedies. It starts open only if `leads` says
 * that the page has no worse news, and the findings are few.
 */
export function preflightNotice(clusters: ClusterView[], leads: boolean, now: number): Markup | null {
  const done = clusters.flatMap(({ preflight }) => preflight ?? []);
  if (done.length === 0) return null;
  const items = done.flatMap((one) => one.items);
  const found = RESULTS.map(([result, standing]) => ({ standing, all: items.filter((one) => one.result === result) }));
  const [failures = 0, unknown = 0, warnings = 0] = found.map(({ all }) => all.length);
  const clauses = [
    failures > 0 && `${counted(failures, 'check', 'checks')} would fail`,
    unknown > 0 && `${counted(unknown, 'check', 'checks')} could not be made`,
    warnings > 0 && counted(warnings, 'warning', 'warnings'),
    done.length < clusters.length && `${counted(clusters.length - done.length, 'cluster', 'clusters')} to go`,
  ].filter(Boolean);
  const at = moment(Math.min(...done.map((one) => one.at)), now);
  const summary = html`<b>Preflight</b> at ${at}: ${clauses.join(', ') || 'passed'}`;
  const rows = found.flatMap(({ standing, all }) =>
    groupsOf(all, ({ message, remedy }) => `${message} ${remedy}`).map((alike) => {
      const [{ check, message, remedy }] = alike;
      const named = (key: 'cluster' | 'subject'): string => firstFew([...new Set(alike.map((one) => one[key]))]);
      return html`<li class="row" id="${idOf('preflight', message, remedy ?? '')}">${badge(standing)}<b>${check}: ${named('subject')}, on ${named('cluster')}</b>
<span class="note">${message}${remedy && copyable(remedy, 'the remedy')}</span></li>`;
    }),
  );
  if (rows.length === 0) return html`<p class="soft" id="preflight">${summary}</p>`;
  const list = html`<ul class="catalogs">${rows}</ul>`;
  const tone = found.find(({ all }) => all.length > 0)?.standing.tone;
  return html`<div class="panel notice-text ${tone}" id="preflight">${fold('preflight-items', summary, list, leads && rows.length <= SHOWN_APART)}</div>`;
}
