import { html } from 'hono/html';
import { groupsOf } from '../../../base/lists.ts';
import type { ClusterView } from '../board.ts';
import { frame } from './frame.ts';
import { catalogList } from './list.ts';
import { clusterNotices, preflightNotice } from './notices.ts';
import type { Markup } from './parts.ts';
import { releasePicture } from './release-picture.ts';
import { fleetReleases } from './releases.ts';
import { type Filter, matching, type Row, rowsOf } from './rows.ts';
import { clusterStanding, headline, PREFLIGHT_FAILED, STATES, unreadOf } from './standing.ts';
import { recentChanges } from './timeline.ts';

const RELEASES_SHOWN = 3;

/** The headline, the tally and the notices are of the whole fleet, so that a filter hides no trouble. */
export function renderOverview(clusters: ClusterView[], now: number, filter: Filter = {}): Promise<string> {
  const names = clusters.map(({ name }) => name);
  const severalClusters = names.length > 1;
  const rows = rowsOf(clusters, now);
  const shown = matching(rows, filter);
  const standings = clusters.map((cluster) => clusterStanding(cluster, now));
  const top = headline(
    standings,
    rows.map(({ state }) => STATES[state]),
    clusters.flatMap(({ preflight }) => preflight?.items ?? []).some(({ result }) => result === 'fail'),
  );
  const filtered = Boolean(filter.q || filter.cluster || filter.state);
  const complete = standings.every(({ tone }) => tone === 'good');

  const main = html`<h1 class="${top.tone}"><span class="when-stale">Last known: </span>${top.label}</h1>
<p class="tally">${tally(rows)}</p>
<div id="notices">${clusterNotices(clusters, now)}${preflightNotice(clusters, top === PREFLIGHT_FAILED, now)}</div>
<h2 id="catalogs-heading">Catalogs <span class="soft" role="status">${filtered && `${shown.length} of `}${rows.length}</span></h2>
${filterForm(filter, names)}
${shown.length > 0 ? catalogList(shown, { severalClusters, oneState: Boolean(filter.state), now }) : nothingToShow(rows.length > 0, complete)}
<div id="releases">${releases(rows, new Set(shown), clusters, now)}</div>
<h2 id="changes-heading">Recent changes</h2>
<div id="changes">${recentChanges(
    shown.flatMap(({ episodes }) => episodes),
    severalClusters,
    now,
  )}</div>`;
  return frame(top.label, main, now);
}

function tally(rows: Row[]): Markup[] {
  return groupsOf(rows, ({ state }) => state).map(([{ state }, ...others]) => {
    const { tone, label } = STATES[state];
    return html`<a class="badge ${tone}" id="tally-${state}" href="/?state=${state}">${others.length + 1} ${label.toLowerCase()}</a> `;
  });
}

function filterForm({ q = '', cluster = '', state = '' }: Filter, clusters: string[]): Markup {
  const choice = (label: string, name: string, chosen: string, choices: [string, string][]): Markup => {
    // What the address asks for shows, even if there is no such thing.
    const all = new Map([['', 'All'], ...choices]);
    if (!all.has(chosen)) all.set(chosen, chosen);
    const options = [...all].map(
      ([value, text]) => html`<option value="${value}"${value === chosen && ' selected'}>${text}</option>`,
    );
    return html`<p><label for="${name}">${label}</label><select id="${name}" name="${name}">${options}</select></p>`;
  };
  const states = Object.entries(STATES).map(([key, { label }]): [string, string] => [key, label]);
  return html`<form id="filter" role="search" action="/">
<p class="wide"><label for="q">Name, image, digest, operator or error</label><input id="q" type="search" name="q" value="${q}" autocomplete="off"></p>
${
  (clusters.length > 1 || cluster) &&
  choice(
    'Cluster',
    'cluster',
    cluster,
    clusters.map((name) => [name, name]),
  )
}
${choice('State', 'state', state, states)}
<button class="unscripted">Filter</button></form>`;
}

function nothingToShow(filteredOut: boolean, complete: boolean): Markup {
  if (filteredOut) return html`<p class="panel empty">No catalog matches. <a href="/">Show all</a></p>`;
  const text = complete
    ? "No catalog is in scope. If you expected some, check -n and the config's namespaces and names."
    : 'Catalogs appear here once their cluster has been read.';
  return html`<p class="panel empty">${text}</p>`;
}

/** Those under way, and then those that are promoted in stages. */
function releases(rows: Row[], shown: Set<Row>, clusters: ClusterView[], now: number): Markup | null {
  const names = clusters.map(({ name }) => name);
  const all = fleetReleases(rows, names)
    .filter((one) => (one.moving || one.stages.length > 1) && one.rows.some((row) => shown.has(row)))
    .sort((a, b) => Number(b.moving) - Number(a.moving) || b.stages.length - a.stages.length);
  if (all.length === 0) return null;
  const more = all.length - RELEASES_SHOWN;
  return html`<h2>Releases</h2>${all.slice(0, RELEASES_SHOWN).map((one) => releasePicture(one, unreadOf(clusters), now))}
${more > 0 && html`<p class="soft">And ${more} more. Filter for one, or open any of its catalogs.</p>`}`;
}
