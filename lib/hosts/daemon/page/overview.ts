import { html } from 'hono/html';
import { groupsOf } from '../../../base/lists.ts';
import type { ClusterView } from '../board.ts';
import { decisionList } from './decision-card.ts';
import { decisionsOn, releasesAmong, waitingIn } from './decisions.ts';
import { type Filter, filterForm, isFiltered } from './filter.ts';
import { frame } from './frame.ts';
import { catalogList } from './list.ts';
import { clusterNotices, operatorNotices, preflightNotice } from './notices.ts';
import type { Markup } from './parts.ts';
import { releasePicture } from './release-picture.ts';
import { fleetReleases } from './releases.ts';
import { isNamedIn, matching, type Row, rowsOf } from './rows.ts';
import { clusterStanding, headline, PREFLIGHT_FAILED, STATES, unreadOf } from './standing.ts';
import { recentChanges } from './timeline.ts';

const RELEASES_SHOWN = 3;

/**
 * Renders the overview. The headline, the tally, the notices and the decisions ignore the filter, so that a filter
 * hides no problem.
 */
export function renderOverview(clusters: ClusterView[], now: number, filter: Filter = {}): Promise<string> {
  const names = clusters.map(({ name }) => name);
  const severalClusters = names.length > 1;
  const rows = rowsOf(clusters, now);
  const shown = matching(rows, filter);
  const standings = clusters.map((cluster) => clusterStanding(cluster, now));
  const decisions = decisionsOn(waitingIn(clusters, rows, now).filter(({ release }) => release.needsPerson));
  const top = headline(
    standings,
    rows.map(({ state }) => STATES[state]),
    clusters.flatMap(({ preflight }) => preflight?.items ?? []).some(({ result }) => result === 'fail'),
    releasesAmong(decisions),
  );
  const filtered = isFiltered(filter);
  const isNamed = isNamedIn(filter.q);
  const listOptions = { severalClusters, oneState: Boolean(filter.state), now };
  const form = filterForm(filter, {
    action: '/',
    label: 'Name, image, digest, operator, approver or error',
    clusters: names,
    states: Object.entries(STATES).map(([key, { label }]) => [key, label]),
  });
  const unread = [...unreadOf(clusters), ...shown.filter(({ episodes }) => !episodes).map(({ cluster }) => cluster)];
  const complete = standings.every(({ tone }) => tone === 'good');

  const main = html`<h1 class="${top.tone}"><span class="when-stale">Last known: </span>${top.label}</h1>
<p class="tally">${tally(rows)}</p>
<div id="notices">${clusterNotices(clusters, now)}${operatorNotices(clusters)}${preflightNotice(clusters, top === PREFLIGHT_FAILED, now)}</div>
<div id="decisions">${decisionList(decisions, now)}</div>
<h2 id="catalogs-heading">Catalogs <span class="soft" role="status">${filtered && `${shown.length} of `}${rows.length}</span></h2>
${form}
${
  shown.length > 0
    ? catalogList(
        shown.filter(isNamed),
        shown.filter((row) => !isNamed(row)),
        listOptions,
      )
    : nothingToShow(rows.length > 0, complete)
}
<div id="releases">${releases(rows, new Set(shown), clusters, now)}</div>
<h2 id="changes-heading">Recent changes</h2>
<div id="changes">${recentChanges(
    shown.flatMap(({ episodes }) => episodes ?? []),
    [...new Set(unread)],
    severalClusters,
    now,
  )}</div>`;
  return frame(top.label, main, now, '/');
}

function tally(rows: Row[]): Markup[] {
  return groupsOf(rows, ({ state }) => state).map(([{ state }, ...others]) => {
    const { tone, label } = STATES[state];
    return html`<a class="badge ${tone}" id="tally-${state}" href="/?state=${state}">${others.length + 1} ${label.toLowerCase()}</a> `;
  });
}

function nothingToShow(filteredOut: boolean, complete: boolean): Markup {
  if (filteredOut) return html`<p class="panel empty">No catalog matches. <a href="/">Show all</a></p>`;
  const text = complete
    ? "No catalog is in scope. If you expected some, check -n and the config's namespaces and names."
    : 'Catalogs appear here once their cluster has been read.';
  return html`<p class="panel empty">${text}</p>`;
}

/** Shows the releases that are under way, and then the releases that are promoted in stages. */
function releases(rows: Row[], shown: Set<Row>, clusters: ClusterView[], now: number): Markup | null {
  const names = clusters.map(({ name }) => name);
  const all = fleetReleases(rows, names)
    .filter((one) => (one.moving || one.stages.length > 1) && one.rows.some((row) => shown.has(row)))
    .sort((a, b) => Number(b.moving) - Number(a.moving) || b.stages.length - a.stages.length);
  if (all.length === 0) return null;
  const more = all.length - RELEASES_SHOWN;
  return html`<h2>Releases</h2>${all.slice(0, RELEASES_SHOWN).map((one) => releasePicture(one, unreadOf(clusters), now))}
${more > 0 && html`<p class="soft">And ${more} more. To see another release, filter the list or open one of the release's catalogs.</p>`}`;
}
