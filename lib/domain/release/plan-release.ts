import { capitalised } from '../../base/text.ts';
import type { PlanReview } from '../approval/decide.ts';
import { kindOfObjection, type PlanObjection } from '../approval/objection.ts';
import type { PlanOutlook } from '../approval/outlook.ts';
import { judgeRoute, type Route } from '../approval/route.ts';
import { consents, type PlanInQuestion } from '../approval/situation.ts';
import { versionLabel } from '../resolution/offer.ts';
import { harmFirst, isOnItsWay, type OperatorChange, type PendingRelease, type ReleaseWait } from './release.ts';

/** An InstallPlan that awaits approval. */
export interface PlanRelease extends PendingRelease {
  namespace: string;
  name: string;
  /** The catalogs that the plan's CSVs come from, as `namespace/name`. */
  catalogs: string[];
  /** What a person would have to approve to let the plan through. Empty if no approval would help. */
  approvals: { package: string; version: string }[];
  /** What to do if no approval would help, as a sentence. */
  advice: string | null;
  /** When the plan will be approved, if time alone decides that. */
  approvesAt: number | null;
}

type Objection = Route['objections'][number];

const UNREAD =
  "The catalog's image has not been read. So new rights were not checked, and the catalog may no longer offer the plan.";

/** The objections that a plain approval ends, each with a short text. The page's table of changes has the details. */
const APPROVABLE: Partial<Record<PlanObjection['code'], string>> = {
  'not-opted-in': 'no operator in the plan has opted in to automatic approval',
  'gains-admin': 'an operator gains admin rights',
  'bundle-unread': "a bundle's rights can't be read",
  'upstream-absent': 'a version is untested',
  'upstream-untested': 'a version is untested',
};
/** An approval ends these objections too. They have no short text, so their own `cause` is shown. */
const APPROVABLE_AS_SAID: PlanObjection['code'][] = ['observed', 'neighbour', 'other-version', 'failed-here'];

function endedBy({ code, until, underWay }: PlanObjection): ReleaseWait['endedBy'] {
  if (code === 'on-hold' || code === 'at-up-to') return 'hold';
  if (until !== undefined && code !== 'stale') return 'time';
  if (underWay || code === 'upstream-soaking' || code === 'catalog-reading') return 'turn';
  return code in APPROVABLE || APPROVABLE_AS_SAID.includes(code) ? 'approval' : 'repair';
}

/** Turns objections into waits. All the objections that an approval would end are merged into one wait. */
function waitsOf(objections: PlanObjection[]): ReleaseWait[] {
  const approvable = objections.filter((one) => endedBy(one) === 'approval');
  const reasons = new Intl.ListFormat('en').format(
    new Set(approvable.map(({ code, cause }) => APPROVABLE[code] ?? cause)),
  );
  return objections.flatMap((one): ReleaseWait | [] => {
    if (one === approvable[0]) return { ...waitOf(one), text: `an approval, because ${reasons}` };
    return approvable.includes(one) ? [] : waitOf(one);
  });
}

function waitOf(objection: PlanObjection): ReleaseWait {
  const { cause } = objection;
  const end = endedBy(objection);
  const lead = { approval: '', hold: 'the end of a hold', repair: 'a repair', time: '', turn: '' }[end];
  const text = cause.startsWith('it waits for ') || !lead ? cause.replace(/^it waits for /, '') : `${lead}: ${cause}`;
  // The wait gets no `until`. The first objection's `until` is when the last objection ends, so it belongs to the whole
  // plan.
  return { check: kindOfObjection(objection).check, text, endedBy: end };
}

/** Describes a plan that has to wait, for the status page. Null for any other plan. */
export function waitingPlan(review: PlanReview): PlanRelease | null {
  const { situation, decision, outlook, unforeseen, chains } = review;
  const { pending, namespace } = situation;
  if (!pending || decision?.kind !== 'wait') return null;
  const { objection } = decision;
  const isStale = objection.code === 'stale';
  // A plan with no opt-in and no approval was refused before its route was judged. Judge the route now, because the
  // person who approves the plan needs to see the other objections too.
  const route =
    decision.route ?? (outlook && chains && !isStale ? judgeRoute(situation, { outlook, chains }, 1) : undefined);
  const further = decision.route
    ? decision.route.objections.slice(1)
    : (route?.objections.filter((one) => kindOfObjection(one).check !== 'consent') ?? []);
  const objections: Objection[] = [...(unforeseen ? [unforeseen] : []), objection, ...further];
  const waits = [...waitsOf(objections), ...windowWaits(pending, objections)];
  // Without an outlook, the catalog may no longer offer the plan, so no approval is suggested.
  const helps = isOnItsWay({ waits }) && outlook !== undefined;
  const approvals = helps ? approvalsFor(pending, objections, route) : [];
  const { nextStep } = objections.find((one) => ['repair', 'hold'].includes(endedBy(one))) ?? unforeseen ?? objection;
  return {
    namespace,
    name: pending.plan.name,
    catalogs: [...new Set(pending.plan.bundles.map(({ catalog }) => catalog))],
    waits,
    changes: harmFirst(changesIn(namespace, pending, outlook, route)),
    caveats: outlook ? [] : [UNREAD],
    needsPerson: waits[0]?.endedBy === 'approval' || waits[0]?.endedBy === 'repair',
    approvals,
    advice: !helps && nextStep ? capitalised(nextStep) : null,
    approvesAt: isStale ? null : (objection.until ?? null),
  };
}

/** Adds a wait for the window. The objections include a closed window only if nothing else is in the way. */
function windowWaits({ members }: PlanInQuestion, objections: PlanObjection[]): ReleaseWait[] {
  if (objections.some((one) => ['timing', 'stale', 'mode'].includes(kindOfObjection(one).check))) return [];
  const windows = members.flatMap(({ party }) => (party && !party.approval?.now ? party.policy.windows : []));
  const texts = [...new Set(windows.map(({ text }) => text))];
  return texts.length > 0 ? [{ check: 'timing', text: `the window (${texts.join(' and ')})`, endedBy: 'time' }] : [];
}

function approvalsFor(
  { members }: PlanInQuestion,
  objections: Objection[],
  route: Route | undefined,
): PlanRelease['approvals'] {
  const owned = members.filter(({ party }) => party);
  const objected = objections.flatMap((one) => (endedBy(one) === 'approval' ? (one.package ?? []) : []));
  // A new dependency has no Subscription to approve. To let it through, every operator in the plan is approved.
  const forDependency = objected.some((name) => !owned.some(({ bundle }) => bundle.package === name));
  return owned
    .filter(({ bundle, party }) => forDependency || objected.includes(bundle.package) || (party && !consents(party)))
    .map(({ bundle }) => ({
      package: bundle.package,
      version: versionLabel(route?.ends.find((end) => end.package === bundle.package) ?? bundle),
    }));
}

function changesIn(
  namespace: string,
  { members }: PlanInQuestion,
  outlook: PlanOutlook | undefined,
  route: Route | undefined,
): OperatorChange[] {
  const plans = route?.plans ?? 1;
  const later = route?.ends.filter((end) => !members.some(({ bundle }) => bundle.package === end.package)) ?? [];
  return [...members, ...later.map((bundle) => ({ bundle, party: undefined }))].map(({ bundle, party }) => {
    const { installed } = party?.operator ?? {};
    const end = route?.ends.find((one) => one.package === bundle.package) ?? bundle;
    const reviews = (outlook?.reviewed ?? []).filter((one) => one.package === bundle.package && one.plan < plans);
    const gained = reviews.flatMap((one) => one.gained ?? []);
    const isUnread = reviews.some((one) => one.gained === null);
    const isAdmin = gained.some(({ admin }) => admin);
    const notes = [
      !party && 'This operator is a new dependency, or comes with a later plan.',
      end.name !== bundle.name && `This plan installs ${versionLabel(bundle)}, which is a step on the way.`,
      isUnread && "A bundle can't be read, so its rights are not known.",
      party && !installed && 'This is a first install, so there are no rights to compare with.',
    ];
    return {
      ...{ package: bundle.package || bundle.name, namespace, to: versionLabel(end) },
      from: installed ? versionLabel(installed) : null,
      outcome: isAdmin ? 'gains-admin' : installed ? 'upgrades' : 'installs',
      harm: isAdmin ? 'new' : isUnread ? 'unknown' : null,
      message: notes.filter(Boolean).join(' ') || null,
      newRights: gained.length > 0 || (reviews.length > 0 && !isUnread) ? gained : null,
      evidence: route?.standings.get(bundle.package) ?? null,
    };
  });
}
