import { html } from 'hono/html';
import { formatDuration } from '../../../base/time.ts';
import { argumentFor } from '../../../domain/olm/catalog.ts';
import type { OperatorDetail } from '../../../domain/record/detail.ts';
import { factsOf } from '../../../domain/record/facts.ts';
import type { CatalogRecord, Subject } from '../../../domain/record/records.ts';
import type { ClusterView } from '../board.ts';
import { frame } from './frame.ts';
import { clusterNotices } from './notices.ts';
import { ago, badge, copyable, idOf, type Markup, nameOf, utc } from './parts.ts';
import { releasePicture } from './release-picture.ts';
import { fleetReleases } from './releases.ts';
import { type Row, rowsOf } from './rows.ts';
import { healthOf, STATES, unreadOf } from './standing.ts';
import { catalogHistory } from './timeline.ts';

const COPIED = [
  'Image',
  'Follows',
  'Mirror',
  'Pod',
  'Pod imageID',
  'Resolved to',
  'Spec digest',
  'Tag digest',
  'Target',
  'Next',
];
const CONTROLS = ['Waiting for', 'Rolls at', 'Hold', 'Gate', 'Impact', 'After', 'Untested', 'Enforced'];
const WORST_FIRST = ['failed', 'settling', 'healthy'];

export type CatalogAddress = Omit<Subject, 'kind'>;

export async function renderCatalog(
  clusters: ClusterView[],
  now: number,
  { cluster, namespace, name }: CatalogAddress,
): Promise<{ page: string; status: 200 | 404 | 503 }> {
  const rows = rowsOf(clusters, now);
  const row = rows.find((one) => one.cluster === cluster && one.namespace === namespace && one.name === name);
  const notices = html`<div id="notices">${clusterNotices(
    clusters.filter((one) => one.name === cluster),
    now,
  )}</div>`;
  const unread = unreadOf(clusters);
  if (!row && unread.includes(cluster)) {
    const main = html`<h1 class="unknown">${nameOf({ namespace, name })} is not known yet</h1>${notices}`;
    return { page: await frame('Not known yet', main, now), status: 503 };
  }
  if (!row) {
    const main = html`<h1 class="unknown">No such catalog</h1>${notices}
<p class="panel empty">The poller knows no catalog ${argumentFor({ namespace, name })} on ${cluster}. It may have been deleted, or be out of scope.
<a href="/?q=${encodeURIComponent(name)}">Search for that name</a></p>`;
    return { page: await frame('No such catalog', main, now), status: 404 };
  }

  const { record, state, step, checkedAt, stale } = row;
  const names = clusters.map((one) => one.name);
  const release = fleetReleases(rows, names).find((one) => one.rows.includes(row));
  const checked = checkedAt !== null && html`Checked ${ago(checkedAt, now)}, at ${utc(checkedAt)}.`;
  const main = html`<h1 class="${STATES[state].tone}"><span class="when-stale">Last known: </span>${nameOf(row)}</h1>
<p class="tally">${badge(STATES[state])} <span class="soft">${row.kind} on <a href="/?cluster=${encodeURIComponent(cluster)}">${cluster}</a>. ${checked}</span></p>
${notices}
<div class="panel notice-text ${STATES[state].tone}" id="message">${step && html`<p><b>Rolling:</b> ${step}</p>`}
<p>${(stale || step) && record && html`<b>At the last check:</b> `}${record?.message ?? 'It is new, and is checked when its interval is next due.'}</p></div>
<div id="controls">${record && controls(record, now)}</div>
<div id="release">${release && html`<h2>Release</h2>${releasePicture(release, unread, now)}`}</div>
<div id="operators">${record?.health && html`<h2>Health ${badge(healthOf(record.health, stale))} <span class="soft">${!stale && record.healthReason}</span></h2>${operators(row)}`}</div>
<div id="facts">${record && html`<h2>Images and digests</h2>${facts(row, record, now)}`}</div>
<h2 id="history-heading">History</h2>
<div id="history">${catalogHistory(row.episodes, now)}</div>
<p class="soft">Who pinned, approved or rolled what: <code>catalog-poller history ${argumentFor(row)} --served</code></p>`;
  return { page: await frame(`${nameOf(row)} on ${cluster}: ${STATES[state].label}`, main, now), status: 200 };
}

function definitions(lines: [string, string | Markup][]): Markup {
  return html`<dl class="panel">${lines.map(([label, value]) => html`<div id="${idOf('fact', label)}"><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>`;
}

function controls(record: CatalogRecord, now: number): Markup | null {
  const all = new Map(factsOf(record));
  const at = Date.parse(record.rollsAt ?? '');
  if (at) all.set('Rolls at', `${utc(at)}${at > now ? `, in ${formatDuration(at - now)}` : ''}`);
  if (record.impact) all.set('Impact', `${record.impact.result}: ${record.impact.summary}`);
  if (record.waitingFor === record.hold) all.delete('Waiting for');
  const lines = CONTROLS.filter((label) => all.has(label)).map((label): [string, string] => [
    label,
    all.get(label) ?? '',
  ]);
  return lines.length > 0 ? html`<h2>Holds and gates</h2>${definitions(lines)}` : null;
}

function facts({ detail }: Row, record: CatalogRecord, now: number): Markup {
  const lines = factsOf(record)
    .filter(([label]) => !CONTROLS.includes(label) && label !== 'Health')
    .map(([label, value]): [string, string | Markup] => [
      label,
      COPIED.includes(label) ? copyable(value, label) : value,
    ]);
  const since = Date.parse(detail?.servingSince ?? '');
  if (since && record.serving) lines.push(['Last rolled', html`${ago(since, now)}, at ${utc(since)}`]);
  return definitions(lines);
}

function operators({ detail, stale }: Row): Markup {
  if (!detail?.operators) return html`<p class="panel empty">Its operators could not be read.</p>`;
  if (detail.operators.length === 0) return html`<p class="panel empty">No operator draws on this catalog.</p>`;
  const item = (one: OperatorDetail): Markup =>
    html`<li class="row" id="${idOf('operator', one.namespace, one.name)}">${badge(healthOf(one.health, stale))}
<b>${one.namespace && `${one.namespace}/`}${one.name}</b><span class="digests soft">${one.package} ${one.version ?? 'is not installed'}</span>
${one.message && html`<span class="note">${one.message}</span>`}</li>`;
  const sorted = detail.operators.toSorted((a, b) => WORST_FIRST.indexOf(a.health) - WORST_FIRST.indexOf(b.health));
  return html`<ul class="panel catalogs">${sorted.map(item)}</ul>`;
}
