import { html } from 'hono/html';
import { ranClause } from '../../../domain/evidence/standing.ts';
import { argumentFor } from '../../../domain/olm/catalog.ts';
import type { OperatorDetail } from '../../../domain/record/detail.ts';
import { factsOf } from '../../../domain/record/facts.ts';
import type { CatalogRecord, Subject } from '../../../domain/record/records.ts';
import type { ClusterView } from '../board.ts';
import { command } from './commands.ts';
import { decisionCard } from './decision-card.ts';
import { waitingIn } from './decisions.ts';
import { frame } from './frame.ts';
import { clusterNotices } from './notices.ts';
import { originLine } from './origin.ts';
import { badge, copyable, idOf, type Markup, moment, nameOf, operatorLink, prose } from './parts.ts';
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
const CONTROLS = ['Hold', 'Gate', 'After', 'Untested', 'Enforced'];
const SAID_ABOVE = ['Health', 'Impact', 'Waiting for', 'Then for', 'Soak ends at', 'Rolls at'];
const WORST_FIRST = ['failed', 'settling', 'healthy'];

export type CatalogAddress = Omit<Subject, 'kind'>;

export async function renderCatalog(
  clusters: ClusterView[],
  now: number,
  { cluster, namespace, name }: CatalogAddress,
): Promise<{ page: string; status: 200 | 404 | 503 }> {
  const rows = rowsOf(clusters, now);
  const row = rows.find((one) => one.cluster === cluster && one.namespace === namespace && one.name === name);
  const own = clusters.filter((one) => one.name === cluster);
  const notices = html`<div id="notices">${clusterNotices(own, now)}</div>`;
  const unread = unreadOf(clusters);
  if (!row && unread.includes(cluster)) {
    const main = html`<h1 class="unknown">${nameOf({ namespace, name })} is not known yet</h1>${notices}`;
    return { page: await frame('Not known yet', main, now), status: 503 };
  }
  if (!row) {
    const main = html`<h1 class="unknown">No such catalog</h1>${notices}
<p class="panel empty">The poller knows no catalog ${argumentFor({ namespace, name })} on ${cluster}. It may have been deleted, or be out of scope.
<a href="/?q=${encodeURIComponent(name)}">Search for that name</a> or go to <a href="/">the overview</a>.</p>`;
    return { page: await frame('No such catalog', main, now), status: 404 };
  }

  const { record, state, step, checkedAt, stale } = row;
  const names = clusters.map((one) => one.name);
  const release = fleetReleases(rows, names).find((one) => one.rows.includes(row));
  const waiting = waitingIn(own, [row], now).filter((one) => one.kind === 'catalog' || one.catalogs.length > 0);
  const checked = checkedAt !== null && html`Checked at ${moment(checkedAt, now)}.`;
  const message = html`<div class="panel notice-text ${STATES[state].tone}" id="message">${step && html`<p><b>Rolling:</b> ${step}</p>`}
<p>${(stale || step) && record && html`<b>At the last check:</b> `}${prose(record?.message ?? 'This catalog is new. The poller checks it when its interval is next due.')}</p></div>`;
  const decisions = html`<div id="decisions">${waiting.length > 0 && html`<h2>Pending</h2>${waiting.map((one) => decisionCard([one], now, one.kind === 'catalog'))}`}</div>`;
  const main = html`<h1 class="${STATES[state].tone}"><span class="when-stale">Last known: </span>${nameOf(row)}</h1>
<p class="tally">${badge(STATES[state])} <span class="soft">${row.kind} on <a href="/?cluster=${encodeURIComponent(cluster)}">${cluster}</a>. ${checked}</span></p>
${notices}
${state === 'awaits-approval' ? [decisions, message] : [message, decisions]}
<div id="serving">${serving(row, now)}</div>
<div id="controls">${record && controls(record, row.release?.changes.length === 0)}</div>
<div id="release">${release && html`<h2>Release</h2>${releasePicture(release, unread, now)}`}</div>
<div id="operators">${record?.health && html`<h2>Health ${badge(healthOf(record.health, stale))} <span class="soft">${!stale && record.healthReason}</span></h2>${operators(row)}`}</div>
<div id="facts">${record && html`<h2>Images and digests</h2>${facts(record, now)}`}</div>
<h2 id="history-heading">History</h2>
<div id="history">${catalogHistory(row.episodes, now)}</div>
<p class="soft">To see who approved, pinned or rolled each earlier digest:</p>
${own.map((one) => command(one, 'list what has served', ['history', argumentFor(row), '--served']))}`;
  return { page: await frame(`${nameOf(row)} on ${cluster}: ${STATES[state].label}`, main, now), status: 200 };
}

function definitions(lines: [string, string | Markup][]): Markup {
  return html`<dl class="panel">${lines.map(([label, value]) => html`<div id="${idOf('fact', label)}"><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>`;
}

/**
 * Shows the catalog's controls. The card above already says what a release waits for. `withImpact` adds the gate's
 * earlier summary, which is all that is known of the impact during a hold.
 */
function controls(record: CatalogRecord, withImpact: boolean): Markup | null {
  const lines = factsOf(record).filter(([label]) => CONTROLS.includes(label) || (withImpact && label === 'Impact'));
  return lines.length > 0
    ? html`<h2>Controls</h2>${definitions(lines.map(([label, value]) => [label, prose(value)]))}`
    : null;
}

function serving({ detail, record }: Row, now: number): Markup | null {
  const origin = detail?.serving;
  if (!origin) return null;
  const rolledAt = Date.parse(detail.servingSince ?? '');
  const { impact } = record ?? {};
  const lines: [string, string | Markup | false | null | undefined][] = [
    ['Digest', copyable(origin.digest, 'the digest that serves')],
    ['How it came', originLine(origin, now)],
    ['Last rolled', rolledAt > 0 && moment(rolledAt, now)],
    ['Signer', origin.signer],
    [
      'Evidence',
      origin.evidence
        ?.map((one) => `${one.package} ${one.version} ${one.status === 'proven' ? ranClause(one) : 'was untested'}.`)
        .join(' '),
    ],
    ['Impact', impact?.digest === origin.digest && impact.summary],
  ];
  return html`<h2>What serves</h2>${definitions(lines.flatMap(([label, value]): [string, string | Markup][] => (value ? [[label, value]] : [])))}`;
}

function facts(record: CatalogRecord, now: number): Markup {
  const shown = ([label, value]: [string, string]): [string, string | Markup] => {
    if (label === 'Behind since') return [label, moment(Date.parse(value), now)];
    return [label, COPIED.includes(label) ? copyable(value, label) : value];
  };
  return definitions(
    factsOf(record)
      .filter(([label]) => ![...CONTROLS, ...SAID_ABOVE].includes(label))
      .map(shown),
  );
}

function operators({ detail, stale }: Row): Markup {
  if (!detail?.operators) return html`<p class="panel empty">The operators of this catalog could not be read.</p>`;
  if (detail.operators.length === 0) return html`<p class="panel empty">No operator comes from this catalog.</p>`;
  const item = (one: OperatorDetail): Markup =>
    html`<li class="row" id="${idOf('operator', one.namespace, one.name)}">${badge(healthOf(one.health, stale))}
<b>${one.namespace && `${one.namespace}/`}${one.name}</b><span class="digests soft">${operatorLink(one.package)} ${one.version ?? 'is not installed'}</span>
${one.message && html`<span class="note">${prose(one.message)}</span>`}</li>`;
  const sorted = detail.operators.toSorted((a, b) => WORST_FIRST.indexOf(a.health) - WORST_FIRST.indexOf(b.health));
  return html`<ul class="panel catalogs">${sorted.map(item)}</ul>`;
}
