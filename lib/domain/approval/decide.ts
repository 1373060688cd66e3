import { firstFew } from '../../base/lists.ts';
import { MINUTE } from '../../base/time.ts';
import type { UpstreamFailure } from '../evidence/upgrade.ts';
import { fingerprint } from '../image/digest.ts';
import { isAbove } from './controls.ts';
import type { PlanNote } from './note.ts';
import { bundleLabel, kindOfObjection, mildness, type PlanObjection, pollerCommand } from './objection.ts';
import type { PlanOutlook } from './outlook.ts';
import { type EvidenceChain, judgeRoute, type PlanAnswers, type Route } from './route.ts';
import { screenPlan, staleObjection } from './screen.ts';
import { allOptedIn, type PlanInQuestion, type PlanSituation } from './situation.ts';

/**
 * If OLM makes a deleted plan again, the poller deletes the plan a second time after this long. OLM may have made the
 * first replacement from its cache of the old catalog.
 */
const SECOND_DELETION_AFTER = 15 * MINUTE;

export type PlanDecision = { failures?: UpstreamFailure[] } & (
  | {
      kind: 'wait';
      objection: PlanObjection;
      /** The route that is nearest to being allowed. Absent if the plan was refused before any route was judged. */
      route?: Route;
    }
  /** `isStep`: the plan was only approved because the plans after it lead on to a version that may stay. */
  | { kind: 'approve'; bundles: PlanNote['bundles']; isStep: boolean }
  /** `key` identifies the plan's CSVs and the catalogs' content. */
  | { kind: 'delete'; why: string; key: string }
);

/** The result of one check of a namespace's InstallPlans. */
export interface PlanReview {
  situation: PlanSituation;
  /** Null if no plan is pending. */
  decision: PlanDecision | null;
  outlook?: PlanOutlook | undefined;
  /** Why the outlook could not be made, when a caller asked for one for a plan that has no opt-in and no approval. */
  unforeseen?: PlanObjection | undefined;
  chains?: ReadonlyMap<string, EvidenceChain> | undefined;
}

/** Decides on a plan, if that needs neither a catalog's image nor another cluster. Otherwise the result is null. */
export function decideEarly(situation: PlanSituation, pending: PlanInQuestion): PlanDecision | null {
  const objection = screenPlan(situation, pending);
  if (objection) return { kind: 'wait', objection };
  if (!pending.stale) return null;
  const { cause } = pending.stale;
  return deletion(situation, pending, cause, pending.stale.code);
}

/** The decision on a plan that `decideEarly` has left open. */
export function decidePlan(situation: PlanSituation, pending: PlanInQuestion, answers: PlanAnswers): PlanDecision {
  const { outlook } = answers;
  const stale = decideIfStale(situation, pending, outlook);
  if (stale) return stale;

  const direct = judgeRoute(situation, answers, 1);
  const longer =
    direct.objections.length === 0 ? [] : outlook.later.map((_, index) => judgeRoute(situation, answers, index + 2));
  const route = bestOf(direct, longer);
  const failures = [direct, ...longer].flatMap((one) => one.failures);
  const [objection] = route.objections;
  // A new plan may install the route's last version directly. It is then better to delete this plan than to take the
  // operator through a step that the controls would not allow on its own.
  const hasShortcut =
    route !== direct && route.ends.some((end) => outlook.instead?.some(({ name }) => name === end.name));
  const why = (hasShortcut || (objection && isToVersion(objection))) && whyReplace(situation, direct, outlook);
  if (why) return { ...deletion(situation, pending, why, contentOf(outlook)), failures };
  if (!objection) {
    const bundles = outlook.offered.flatMap(({ name, package: owner }) => {
      const clearance = route.clearances.get(owner);
      return clearance ? [[name, clearance] as const] : [];
    });
    return { kind: 'approve', bundles: Object.fromEntries(bundles), isStep: route.plans > 1, failures };
  }
  const doubt =
    outlook.doubt && objection.code === 'upstream-untested'
      ? `, and the steps after it can't be foreseen (${outlook.doubt})`
      : '';
  return { kind: 'wait', objection: { ...objection, cause: objection.cause + doubt }, route, failures };
}

/**
 * Adds what the catalog shows to the objection to a plan that waits for a person's approval. If the catalog could not
 * be read, `outlook` is the objection that says why.
 */
export function adviceOn(
  situation: PlanSituation,
  pending: PlanInQuestion,
  objection: PlanObjection,
  outlook: PlanOutlook | PlanObjection,
): PlanDecision {
  const noting = (aside: string): PlanDecision => ({
    kind: 'wait',
    objection: { ...objection, cause: objection.cause + aside },
  });
  if ('code' in outlook)
    return noting(' (after an approval, the poller will check that the catalog still offers the plan)');
  const admin = outlook.rights?.find(({ kind, plan }) => kind === 'admin' && plan === 0);
  const stale = decideIfStale(situation, pending, outlook);
  // The poller doesn't delete a plan that nobody has opted in to, even if the plan is stale.
  if (stale?.kind === 'delete') return { kind: 'wait', objection: staleObjection(situation, pending, stale.why) };
  return stale ?? noting(admin ? `, and ${admin.bundle} gains admin rights (it may ${admin.detail})` : '');
}

/** Decides on a plan that the catalog no longer offers, or that conflicts with an installed CSV. Null for any other. */
function decideIfStale(situation: PlanSituation, pending: PlanInQuestion, outlook: PlanOutlook): PlanDecision | null {
  const withdrawn = pending.members.filter(({ bundle }) => !outlook.offered.some(({ name }) => name === bundle.name));
  if (withdrawn.length === 0) {
    const objection = conflictWithInstalled(situation, pending, outlook);
    return objection && { kind: 'wait', objection };
  }
  const names = firstFew(withdrawn.map(({ bundle }) => bundleLabel(bundle)));
  const isFirstInstall = withdrawn.some(({ party }) => party && !party.operator.installed);
  const why = isFirstInstall
    ? `the catalog or the Subscription's startingCSV has changed, and OLM would no longer install ${names}`
    : `the catalog no longer offers ${names}`;
  return deletion(situation, pending, why, contentOf(outlook));
}

function contentOf({ served }: PlanOutlook): string {
  return JSON.stringify(Object.entries(served).sort());
}

/** Picks the shortest route that the controls allow now, or else the route that is likely to be allowed first. */
function bestOf(direct: Route, longer: Route[]): Route {
  const opensAt = ({ objections }: Route): number => {
    const [first] = objections;
    // A route that only needs a person to accept its admin rights ranks ahead of a route with an untested version.
    const lacksTrust = objections.every((one) => one.until !== undefined || kindOfObjection(one).check === 'admin');
    return first ? (first.until ?? (lacksTrust ? Number.MAX_SAFE_INTEGER : Number.MAX_VALUE)) : 0;
  };
  return (
    [direct, ...longer].sort(
      (a, b) => opensAt(a) - opensAt(b) || mildness(b.objections[0]) - mildness(a.objections[0]),
    )[0] ?? direct
  );
}

function isToVersion(objection: PlanObjection): boolean {
  return kindOfObjection(objection).toVersion === true;
}

/**
 * Says why a new plan would do better than this one, or returns null. OLM doesn't resolve again while every
 * Subscription waits, so a plan for a bad version keeps the fix out until the plan is deleted.
 */
function whyReplace({ parties }: PlanSituation, direct: Route, { offered, instead }: PlanOutlook): string | null {
  if (!instead) return null;
  for (const objection of direct.objections.filter(isToVersion)) {
    const planned = offered.find((hop) => hop.package === objection.package);
    const next = instead.find((hop) => hop.package === objection.package);
    if (!planned || next?.name === planned.name) continue;
    // Keep the plan if the new version is above up-to as well. Someone may still raise up-to to the planned version,
    // and OLM would never offer that version again.
    const upTo = parties.find(({ operator }) => operator.package === planned.package)?.policy.upTo;
    if (next && upTo && isAbove(next.version, upTo)) continue;
    const other = next ? `would now install ${bundleLabel(next)}` : 'would no longer install that version';
    return `the controls don't allow ${bundleLabel(planned)}, and OLM ${other}`;
  }
  return null;
}

/**
 * Objects if another version of the operator was installed after the plan was made, which happens when someone approves
 * a superseded plan. To approve this plan too would put two versions of one operator side by side.
 */
function conflictWithInstalled(
  situation: PlanSituation,
  { members }: PlanInQuestion,
  { stray }: PlanOutlook,
): PlanObjection | null {
  const moved = members.find(({ bundle, party }) => {
    const { planning, installed } = party?.operator ?? {};
    return planning?.installedCSV && installed && bundle.replaces && bundle.replaces !== installed.name;
  });
  const found = stray ?? moved?.party?.operator.installed?.name;
  if (!found) return null;
  const name = (moved ?? members.find(({ party }) => party))?.party?.operator.name ?? '';
  return {
    code: 'stale',
    cause: `the plan must not be approved, because it was made before ${found} was installed`,
    nextStep: `to see how to repair this, run ${pollerCommand(situation, 'doctor', name)}`,
  };
}

/** Deletes the plan if every operator in it has opted in, unless OLM keeps making the same plan. */
function deletion(situation: PlanSituation, pending: PlanInQuestion, why: string, basis: string): PlanDecision {
  const { plan } = pending;
  if (!allOptedIn(pending)) return { kind: 'wait', objection: staleObjection(situation, pending, why) };
  const key = fingerprint(basis, ...plan.bundles.map(({ name }) => name).sort());
  const [first, second] = situation.state.deletions?.filter((one) => one.key === key && one.uid !== plan.uid) ?? [];
  const retryAt = first && !second ? Date.parse(first.at) + SECOND_DELETION_AFTER : undefined;
  if (!first || (retryAt && retryAt <= situation.now)) return { kind: 'delete', why, key };
  const cause = `${why}, but OLM made the same plan again after the poller deleted it`;
  const name = pending.members.find(({ party }) => party)?.party?.operator.name ?? '';
  return {
    kind: 'wait',
    objection: {
      code: 'stale',
      cause,
      nextStep: `to see how to repair this, run ${pollerCommand(situation, 'doctor', name)}`,
      until: retryAt,
    },
  };
}
