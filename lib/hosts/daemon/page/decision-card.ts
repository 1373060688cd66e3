import { html } from 'hono/html';
import { firstFew } from '../../../base/lists.ts';
import { referenceOf, repositoryName } from '../../../domain/image/reference.ts';
import { argumentFor } from '../../../domain/olm/catalog.ts';
import { isOnItsWay, type ReleaseWait } from '../../../domain/release/release.ts';
import { changesTable } from './changes.ts';
import { command, howToRun } from './commands.ts';
import { type Decision, releasesAmong, type Waiting } from './decisions.ts';
import { badge, digest, fold, idOf, type Markup, moment, nameOf, operatorLink, pathOf, prose } from './parts.ts';
import { digestOn } from './rows.ts';
import { STATES, type Standing } from './standing.ts';

const COMMANDS_SHOWN = 3;
const CARDS_OPEN = 5;
/** How many decisions get a card. Further decisions get only a link. */
const CARDS_SHOWN = 20;

type OfKind<Kind> = Extract<Waiting, { kind: Kind }>;

/** Lists the releases that wait for a person, for the overview. */
export function decisionList(decisions: Decision[], now: number): Markup | null {
  if (decisions.length === 0) return null;
  const cards = decisions.slice(0, CARDS_SHOWN).map((one, at) => decisionCard(one, now, at < CARDS_OPEN));
  const rest = decisions
    .slice(CARDS_SHOWN)
    .map((one) => html`<li>${linkTo(one[0])} <span class="soft">on ${clustersOf(one)}</span></li>`);
  return html`<h2>Waiting for a person <span class="soft">${releasesAmong(decisions)}</span></h2>${cards}
${rest.length > 0 && html`<div class="panel"><p>Each of these has its details on its own page:</p><ul class="names-list">${rest}</ul></div>`}`;
}

export function decisionCard(decision: Decision, now: number, open = true): Markup {
  const [first] = decision;
  const { release, stale, cluster } = first;
  const id = idOf('decision', cluster.name, first.kind === 'plan' ? first.release.namespace : pathOf(first.row));
  const standing = standingOf(first);
  const harmed = release.changes.filter(({ harm }) => harm === 'new').length;
  const summary = html`${badge(standing)} <b>${titleOf(first)}</b> <span class="soft">on ${clustersOf(decision)}</span>
${harmed > 0 && badge({ tone: 'bad', label: `Harm to ${harmed} of ${release.changes.length}` })}`;
  const body = html`<div class="decision-body">
${stale && html`<p><b class="warn tinted">The cluster can't be checked, so this may be out of date.</b></p>`}
${first.kind === 'catalog' ? aboutDigest(first, now) : aboutPlan(first)}
${waitsOf(first, now)}${changesTable(id, release.changes)}
${release.caveats.length > 0 && html`<p class="soft">${prose(release.caveats.join(' '))}</p>`}
${actions(id, decision)}</div>`;
  return html`<section class="panel decision ${standing.tone}" id="${id}">${fold(`${id}-fold`, summary, body, open)}</section>`;
}

function standingOf({ release }: Waiting): Standing {
  if (!isOnItsWay(release)) return STATES.held;
  return release.needsPerson ? STATES['awaits-approval'] : STATES.waiting;
}

function clustersOf(decision: Decision): string {
  return firstFew(
    decision.map(({ cluster }) => cluster.name),
    COMMANDS_SHOWN,
  );
}

function titleOf(one: Waiting): string {
  if (one.kind === 'catalog') return `Catalog ${nameOf(one.row)}`;
  const { changes, namespace } = one.release;
  return `InstallPlan for ${firstFew(
    changes.map((change) => `${change.package} ${change.to}`),
    3,
  )} in ${namespace}`;
}

function linkTo(one: Waiting): Markup {
  return one.kind === 'catalog'
    ? html`<a href="${pathOf(one.row)}">${titleOf(one)}</a>`
    : operatorLink(one.release.changes[0]?.package ?? '', titleOf(one));
}

function aboutDigest({ release, row }: OfKind<'catalog'>, now: number): Markup {
  const { signer, mustBeSigned, approval } = release;
  const { registryDigest, mode } = row.record ?? {};
  const signature = signer
    ? html`Signed by <b>${signer}</b>.`
    : mustBeSigned
      ? 'No valid signature is known.'
      : 'No signature rule covers this catalog.';
  return html`<p>From ${digest(digestOn(row))} to <b>${digest(release.digest)}</b>. ${signature}
${registryDigest && registryDigest !== release.digest && html`The tag has since moved to ${digest(registryDigest)}. All that follows is about ${digest(release.digest)}.`}
${mode !== 'roll' && `The catalog's mode is ${mode}, so the poller won't roll it.`}</p>
${approval && html`<p>Approved by <b>${approval.by ?? 'someone'}</b> at ${moment(Date.parse(approval.at), now)}${approval.reason && `: ${approval.reason}`}</p>`}`;
}

function aboutPlan({ release, catalogs }: OfKind<'plan'>): Markup {
  const sources = release.catalogs.map((name) => {
    const signer = catalogs.find((row) => argumentFor(row) === name)?.detail?.serving?.signer;
    return html`From the catalog ${name}, ${signer ? html`signed by <b>${signer}</b>` : 'whose signature the poller has not verified'}. `;
  });
  return html`<p>${sources}</p>`;
}

function waitsOf(one: Waiting, now: number): Markup {
  const item = ({ text, until }: ReleaseWait): Markup =>
    html`<li>${prose(text)}${until !== undefined && html`, until ${moment(until, now)}`}</li>`;
  const at = one.kind === 'plan' ? one.release.approvesAt : Date.parse(one.row.record?.rollsAt ?? '');
  const verb = one.kind === 'plan' ? 'The poller approves the plan' : 'The catalog rolls';
  return html`<div class="waits"><b>Waiting for</b><ol class="bullets">${one.release.waits.map(item)}</ol></div>
${at && !one.stale ? html`<p class="ends">${verb} at the first check from ${moment(at, now)}.</p>` : null}`;
}

function actions(id: string, decision: Decision): Markup | null {
  const [first] = decision;
  if (first.kind === 'plan' && first.release.advice) return html`<p><b>Next step:</b> ${first.release.advice}</p>`;
  const commands = decision.flatMap((one) => approval(one) ?? []);
  if (commands.length === 0) return null;
  const rest = commands.length > COMMANDS_SHOWN + 1 ? commands.splice(COMMANDS_SHOWN) : [];
  return html`${first.kind === 'catalog' && unchecked(first)}<p><b>To approve it${first.release.needsPerson ? '' : ' ahead of time'}</b>
<span class="soft">Add <code>--reason</code> to record why. ${howToRun(first.cluster)} The page shows an approval after the next check.</span></p>${commands}
${rest.length > 0 && fold(`${id}-commands`, html`Commands for ${rest.length} more clusters`, rest)}`;
}

/** Shows the command that approves a release. Returns null if an approval would end none of the release's waits. */
function approval(one: Waiting): Markup | null {
  if (one.kind === 'plan') {
    const { approvals, namespace } = one.release;
    // The version comes from the operator's author. A version that began with a dash would be read as a flag, so show a
    // placeholder instead.
    const words = approvals.map((each) => [
      'approve',
      `operator/${each.package}`,
      /^\w/.test(each.version) ? each.version : 'VERSION',
      '-n',
      namespace,
    ]);
    return words.length > 0 ? command(one.cluster, `approve the plan in ${namespace}`, ...words) : null;
  }
  const name = argumentFor(one.row);
  const helps = one.release.waits.some(({ endedBy }) => endedBy === 'approval');
  return helps ? command(one.cluster, `approve ${name}`, ['approve', name, one.release.digest]) : null;
}

/** Shows the `diff` command, if no gate has worked out this digest's impact. */
function unchecked({ cluster, row, release }: OfKind<'catalog'>): Markup | null {
  const image = referenceOf(row.record?.follow ?? row.record?.image ?? '');
  if (!image || row.record?.impact?.digest === release.digest) return null;
  const words = ['diff', argumentFor(row), '--to', `${repositoryName(image)}@${release.digest}`, '--check-images'];
  return html`<p><b>To check it for harm</b></p>${command(cluster, `compare ${argumentFor(row)}`, words)}`;
}
