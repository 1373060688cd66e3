import { html } from 'hono/html';
import { firstFew } from '../../../base/lists.ts';
import { ranClause } from '../../../domain/evidence/standing.ts';
import type { VersionPeriod } from '../../../domain/evidence/timeline.ts';
import { VERSIONS_SHOWN } from '../../../domain/release/survey.ts';
import type { ClusterView } from '../board.ts';
import { cell } from './changes.ts';
import { decisionCard } from './decision-card.ts';
import { decisionsOn, waitingIn } from './decisions.ts';
import { type Filter, filterForm, wordsOf } from './filter.ts';
import { frame } from './frame.ts';
import { installCell } from './install-cell.ts';
import { approvalsByInstall, type Install, installsOf, packagesMatching, periodsOn } from './installs.ts';
import { clusterNotices, operatorNotices } from './notices.ts';
import { idOf, type Markup, moment, prose } from './parts.ts';
import { rowsOf } from './rows.ts';
import { isSurveyed, type Tone } from './standing.ts';

const PERIODS_SHOWN = 200;
const CARDS_OPEN = 3;
const TONES: Record<VersionPeriod['health'], Tone> = { healthy: 'good', failed: 'bad', unknown: 'quiet' };
const CAUSES: Record<VersionPeriod['cause'], string> = {
  auto: 'Approved by the poller',
  approval: 'Approved',
  emergency: 'Approved as an emergency',
  dependency: 'Installed as a dependency',
  manual: 'Approved without the poller',
  automatic: 'Installed automatically',
  unknown: 'Not known how it was installed',
};

type Period = VersionPeriod & { cluster: string };

/** One package across the fleet: what waits, what runs, and what ran. */
export async function renderOperator(
  clusters: ClusterView[],
  now: number,
  name: string,
  filter: Filter = {},
): Promise<{ page: string; status: 200 | 404 | 503 }> {
  const waiting = waitingIn(clusters, rowsOf(clusters, now), now).filter(({ release }) =>
    release.changes.some((change) => change.package === name),
  );
  const installs = installsOf(clusters, waiting, now).filter(({ operator }) => operator.package === name);
  const periods = clusters.flatMap((cluster) =>
    periodsOn(cluster, (record) => record.package === name).map((period) => ({ ...period, cluster: cluster.name })),
  );
  const notices = html`<div id="notices">${clusterNotices(clusters, now)}${operatorNotices(clusters)}</div>`;
  if (installs.length + periods.length + waiting.length === 0) {
    const isSure = clusters.every((cluster) => isSurveyed(cluster, now));
    const title = isSure ? 'No such operator' : 'Not known yet';
    const main = html`<h1 class="unknown">${title}</h1>${notices}
<p class="panel empty">The poller knows no package ${name}${isSure ? '' : ', but it has not read the operators of every cluster'}.
<a href="/operators?q=${encodeURIComponent(name)}">Search for that name</a> or <a href="/operators">see all operators</a>.</p>`;
    return { page: await frame(title, main, now), status: isSure ? 404 : 503 };
  }

  const isChosen = (cluster: string): boolean => !filter.cluster || filter.cluster === cluster;
  const decisions = decisionsOn(waiting.filter(({ cluster }) => isChosen(cluster.name)));
  const [shown = []] = packagesMatching(installs, filter);
  const words = wordsOf(filter.q);
  const matches = ({ cluster, installNamespace, version, by, reason }: Period): boolean => {
    const text = [cluster, installNamespace, version, by, reason].join('\n').toLowerCase();
    return isChosen(cluster) && words.every((word) => text.includes(word));
  };
  const form = filterForm(filter, {
    action: `/operators/${encodeURIComponent(name)}`,
    label: 'Namespace, version, approver or reason',
    clusters: clusters.map((cluster) => cluster.name),
    states: [],
  });
  const tone = installs.some(({ operator }) => operator.health === 'failed') ? 'bad' : 'quiet';
  const main = html`<h1 class="${tone}"><span class="when-stale">Last known: </span>${name}</h1>${notices}${form}
<div id="decisions">${decisions.length > 0 && html`<h2>Pending</h2>${decisions.map((one, at) => decisionCard(one, now, at < CARDS_OPEN))}`}</div>
<h2 id="installs-heading">Where it runs</h2><div id="installs">${installTable(shown, now)}</div>
<h2 id="history-heading">History</h2><div id="history">${unknownHistory(clusters)}${history(periods.filter(matches), now)}</div>
<p class="soft">The page has the last ${VERSIONS_SHOWN} versions on each cluster. <code>catalog-poller history operator/${name}</code> lists every recorded version.</p>`;
  return { page: await frame(`Operator ${name}`, main, now), status: 200 };
}

function originOf({ cause, by, reason, evidence }: VersionPeriod): Markup {
  const who = by && (cause === 'automatic' ? html`, from a digest approved by <b>${by}</b>` : html` by <b>${by}</b>`);
  const proof =
    evidence &&
    (evidence.status === 'proven'
      ? `${evidence.version} ${ranClause(evidence)}.`
      : `${evidence.version} was untested.`);
  return html`<p>${CAUSES[cause]}${who}${reason ? `: ${reason}` : '.'}</p>${proof && html`<p class="soft">${proof}</p>`}`;
}

function installTable(installs: Install[], now: number): Markup {
  if (installs.length === 0)
    return html`<p class="panel empty">No install of this operator is known, or none matches the filter.</p>`;
  const periods = approvalsByInstall(installs);
  const row = (install: Install): Markup => {
    const { installNamespace, name, channel, catalogs, message, approval, version } = install.operator;
    const period = periods.get(install);
    const approved =
      approval?.version === version && html`<p class="soft">Approved at ${moment(Date.parse(approval.at), now)}</p>`;
    const origin = period
      ? html`${originOf(period)}${approved}<p class="soft">Installed at ${moment(Date.parse(period.from), now)}</p>`
      : html`<p class="soft">Not recorded</p>`;
    return html`<tr id="${idOf('install', install.cluster.name, installNamespace, name)}"><th scope="row">${install.cluster.name} <span class="soft">${installNamespace}/${name}</span></th>
${cell('Version', html`${installCell([install], now)}${message && html`<p class="soft">${prose(message)}</p>`}`)}
${cell('Source', html`<p>${firstFew(catalogs, 3) || 'no catalog'}</p><p class="soft">${channel ? `channel ${channel}` : 'default channel'}</p>`)}${cell('How it came', origin)}</tr>`;
  };
  return html`<div class="panel flush"><table class="grid"><thead><tr><th scope="col">Cluster</th><th scope="col">Version</th><th scope="col">Source</th><th scope="col">How it came</th></tr></thead>
<tbody>${installs.map(row)}</tbody></table></div>`;
}

function unknownHistory(clusters: ClusterView[]): Markup | null {
  const unread = clusters.filter(
    ({ operators }) => operators.length === 0 || operators.some(({ survey }) => !survey?.records),
  );
  return unread.length > 0
    ? html`<p class="panel empty">The history of ${firstFew(unread.map(({ name }) => name))} has not been read.</p>`
    : null;
}

function history(periods: Period[], now: number): Markup {
  if (periods.length === 0)
    return html`<p class="panel empty">No version is on record, or none matches the filter.</p>`;
  const item = (period: Period): Markup => {
    const { cluster, installNamespace, version, from, until, health, failure } = period;
    return html`<li class="${TONES[health]}"><span class="when soft">${moment(Date.parse(from), now)}</span><div>
<p><span class="outcome">${version}</span> on <b>${cluster}</b> <span class="soft">in ${installNamespace}${until ? html`, until ${moment(Date.parse(until), now)}` : ', still in place'}</span></p>
${originOf(period)}${failure && html`<p><b>Failed:</b> ${prose(failure)}</p>`}</div></li>`;
  };
  const newest = periods.toSorted((a, b) => Date.parse(b.from) - Date.parse(a.from));
  const more = newest.splice(PERIODS_SHOWN).length;
  return html`<ol class="panel timeline">${newest.map(item)}</ol>${more > 0 && html`<p class="soft">And ${more} earlier ones. Choose a cluster to see only that cluster's history.</p>`}`;
}
