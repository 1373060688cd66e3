import { html } from 'hono/html';
import { firstFew, groupsOf } from '../../../base/lists.ts';
import { counted } from '../../../base/text.ts';
import type { ClusterView } from '../board.ts';
import { cell } from './changes.ts';
import { waitingIn } from './decisions.ts';
import { type Filter, filterForm, isFiltered } from './filter.ts';
import { frame } from './frame.ts';
import { installCell, likenessOfInstall } from './install-cell.ts';
import { INSTALL_STATES, type Install, installsOf, packagesMatching } from './installs.ts';
import { clusterNotices, operatorNotices } from './notices.ts';
import { fold, idOf, type Markup, operatorLink } from './parts.ts';
import { rowsOf } from './rows.ts';
import { healthOf, isSurveyed, type Standing } from './standing.ts';

/** With more clusters than this, the page drops the table, and clusters in the same situation share a box. */
const COLUMNS = 6;
const NAMED = 3;

type Installs = [Install, ...Install[]];

export function renderOperators(clusters: ClusterView[], now: number, filter: Filter = {}): Promise<string> {
  const installs = installsOf(clusters, waitingIn(clusters, rowsOf(clusters, now), now), now);
  const total = new Set(installs.map(({ operator }) => operator.package)).size;
  const packages = packagesMatching(installs, filter);
  const top = headlineOf(clusters, installs, total, now);
  const matched = new Set(packages.flat().map(({ cluster }) => cluster));
  const columns = isFiltered(filter) ? clusters.filter((cluster) => matched.has(cluster)) : clusters;
  const form = filterForm(filter, {
    action: '/operators',
    label: 'Package, namespace, version, approver or reason',
    clusters: clusters.map(({ name }) => name),
    states: Object.entries(INSTALL_STATES).map(([key, { label }]) => [key, label]),
  });
  const nothing =
    total > 0
      ? html`<p class="panel empty">No operator matches. <a href="/operators">Show all</a></p>`
      : html`<p class="panel empty">Operators appear here once a check has read them.</p>`;
  const main = html`<h1 class="${top.tone}"><span class="when-stale">Last known: </span>${top.label}</h1>
<div id="notices">${clusterNotices(clusters, now)}${operatorNotices(clusters)}</div>
<h2 id="operators-heading">Operators <span class="soft" role="status">${isFiltered(filter) && `${packages.length} of `}${total}</span></h2>
${form}<div id="operators">${packages.length === 0 ? nothing : columns.length <= COLUMNS ? matrix(packages, columns, installs, now) : boxes(packages, now)}</div>`;
  return frame(`Operators: ${top.label}`, main, now, '/operators');
}

/** Returns the page's headline. The headline says that all is well only if every cluster's operators were read. */
function headlineOf(clusters: ClusterView[], installs: Install[], total: number, now: number): Standing {
  const packagesWhere = (applies: (install: Install) => boolean): number =>
    new Set(installs.filter(applies).map(({ operator }) => operator.package)).size;
  const failed = packagesWhere(INSTALL_STATES.failed.applies);
  if (failed > 0) return { tone: 'bad', label: `${counted(failed, 'operator has', 'operators have')} failed` };
  const unread = clusters.filter((one) => !isSurveyed(one, now)).length;
  if (unread > 0)
    return { tone: 'warn', label: `The operators of ${counted(unread, 'cluster', 'clusters')} are not known` };
  const asking = packagesWhere(INSTALL_STATES['awaits-approval'].applies);
  if (asking > 0) return { tone: 'ask', label: `${counted(asking, 'operator waits', 'operators wait')} for a person` };
  const settling = packagesWhere(INSTALL_STATES.settling.applies);
  if (settling > 0) return { tone: 'busy', label: `${counted(settling, 'operator is', 'operators are')} settling` };
  return total > 0 ? { tone: 'good', label: 'Every operator is healthy' } : { tone: 'quiet', label: 'No operators' };
}

/** A row for each package, and a column for each cluster. */
function matrix(packages: Installs[], columns: ClusterView[], all: Install[], now: number): Markup {
  const present = new Set(all.map(({ cluster, operator }) => `${cluster.name}\n${operator.package}`));
  const row = (installs: Installs): Markup => {
    const name = installs[0].operator.package;
    const cells = columns.map((cluster) => {
      const here = installs.filter((one) => one.cluster === cluster);
      const one = (install: Install): Markup =>
        html`${here.length > 1 && html`<p class="soft">in ${install.operator.installNamespace}</p>`}${installCell([install], now)}`;
      const absent = present.has(`${cluster.name}\n${name}`)
        ? "doesn't match"
        : isSurveyed(cluster, now)
          ? 'not installed'
          : 'not known';
      return cell(cluster.name, here.length > 0 ? here.map(one) : html`<p class="soft">${absent}</p>`);
    });
    return html`<tr id="${idOf('package', name)}" class="operator"><th scope="row">${operatorLink(name)}</th>${cells}</tr>`;
  };
  return html`<div class="panel flush"><table class="grid matrix"><thead><tr><th scope="col">Operator</th>${columns.map(({ name }) => html`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${packages.map(row)}</tbody></table></div>`;
}

/** Shows a row for each package. In each row, the clusters in the same situation share a box. */
function boxes(packages: Installs[], now: number): Markup {
  const box = (alike: Installs): Markup => {
    const [{ operator, stale }] = alike;
    const names = [...new Set(alike.map(({ cluster }) => cluster.name))];
    const id = idOf('alike', operator.package, likenessOfInstall(alike[0]));
    const where =
      names.length > NAMED
        ? fold(
            id,
            html`<b>${names.length} clusters</b> <span class="soft">${firstFew(names, 2)}</span>`,
            html`<p>${names.join(', ')}</p>`,
          )
        : html`<p><b>${names.join(', ')}</b></p>`;
    return html`<li class="box ${healthOf(operator.health, stale).tone}">${where}${installCell(alike, now)}</li>`;
  };
  const row = (installs: Installs): Markup => {
    const name = installs[0].operator.package;
    const { applies: failed } = INSTALL_STATES.failed;
    const groups = groupsOf(installs, likenessOfInstall).sort(([a], [b]) => Number(failed(b)) - Number(failed(a)));
    return html`<li class="panel operator at-once" id="${idOf('boxes', name)}"><h3>${operatorLink(name)}</h3><ul>${groups.map(box)}</ul></li>`;
  };
  return html`<ul>${packages.map(row)}</ul>`;
}
