import { readJson } from '../../base/json.ts';
import { firstFew } from '../../base/lists.ts';
import { capitalised, oneLine } from '../../base/text.ts';
import { formatDuration, timestamp } from '../../base/time.ts';
import { fingerprint } from '../image/digest.ts';
import { obeysRecordedControls } from '../policy/policy.ts';
import type { PlanRecord } from '../record/records.ts';
import type { CatalogEvent } from '../state/state.ts';
import type { PlanReview } from './decide.ts';
import { APPROVAL_NOTE, type BundleClearance, type PlanNote, planNote } from './note.ts';
import { bundleLabel, kindOfObjection, type PlanObjection } from './objection.ts';
import type { OperatorPlan } from './plan.ts';
import type { PlanSituation } from './situation.ts';
import type { PlanState } from './state.ts';

// Turns the decisions on plans into events and records.

type NewEvent = Omit<CatalogEvent, 'at'>;

export function planTitle({ name, bundles }: OperatorPlan): string {
  return oneLine(`The plan ${name} for ${firstFew(bundles.map(bundleLabel))}`);
}

/**
 * The events to record for this check. `hasLasted` is true if the plan has been stuck long enough for a notification.
 */
export function planEvents(review: PlanReview, hasLasted: boolean): CatalogEvent[] {
  const { situation } = review;
  return [loosening(situation), endOfLastPlan(situation), wait(review, hasLasted)].flatMap((event) =>
    event ? { ...event, at: timestamp(situation.now), notification: 'pending' as const } : [],
  );
}

function loosening({ parties, now }: PlanSituation): NewEvent | null {
  const lifted = [...new Set(parties.flatMap(({ policy }) => policy.lifted))];
  if (lifted.length === 0) return null;
  const message = `The controls of the operators in this namespace were loosened. These controls no longer apply to their plans: ${firstFew(lifted, 10)}. If you did not intend that, correct the config file.`;
  return { type: 'controls-changed', key: `${now}`, message };
}

/**
 * The event for the plan that was pending at the last check, if that plan has since been approved or deleted. The event
 * is worked out from the cluster's objects, so it is not lost if a poller dies just after its write.
 */
function endOfLastPlan({ state: { pending }, plans }: PlanSituation): NewEvent | null {
  if (!pending) return null;
  const { uid: key, name, deletion } = pending;
  const plan = plans.find(({ uid, deleted }) => uid === key && !deleted);
  if (!plan) return deletion ? { type: 'plan-deleted', key, plan: name, message: deletion } : null;
  if (!plan.approved) return null;
  const note = readJson(planNote, plan.annotations[APPROVAL_NOTE] ?? '');
  const tool = plan.approvedWith ? ` with ${oneLine(plan.approvedWith, 128)}` : '';
  const message = note
    ? `${planTitle(plan)} was approved. ${grounds(plan, note.bundles)}`
    : `${planTitle(plan)} was approved${tool}, and not by the poller. The poller's controls were not applied to the plan.`;
  return { type: 'plan-approved', key, plan: name, code: note ? 'poller' : 'manual', message };
}

function wait({ situation: { pending }, decision }: PlanReview, hasLasted: boolean): NewEvent | null {
  if (!pending || decision?.kind !== 'wait') return null;
  const { objection } = decision;
  const kind = kindOfObjection(objection).wait;
  if (kind === 'time' || (kind === 'open' && !hasLasted)) return null;
  const { plan } = pending;
  // The key leaves out the plan's name, so that no second notification is sent when OLM replaces a plan with an equal
  // one.
  const key = `${objection.code} ${fingerprint(...plan.bundles.map(({ name }) => name).sort())}`;
  return { type: 'plan-waiting', key, code: objection.code, plan: plan.name, message: waitMessage(plan, objection) };
}

function waitMessage(plan: OperatorPlan, { cause, nextStep }: PlanObjection): string {
  const why = sentenceFrom(cause.replace(/^it waits for /, 'the plan waits for '));
  // No full stop follows the next step, since it may end with a command.
  return oneLine(`${planTitle(plan)} is not approved. ${why}.${nextStep ? ` ${capitalised(nextStep)}` : ''}`, 3000);
}

/** Capitalises a cause, unless it begins with a name such as a package's, which must keep its case. */
function sentenceFrom(cause: string): string {
  return /^(the|an?|its?|no) /.test(cause) ? capitalised(cause) : cause;
}

/** A sentence for each CSV, on why it could be installed. */
function grounds({ bundles }: OperatorPlan, clearances: PlanNote['bundles']): string {
  const sentences = bundles.flatMap((bundle) => {
    const clearance = Object.hasOwn(clearances, bundle.name) ? clearances[bundle.name] : undefined;
    return clearance ? `${bundleLabel(bundle)} ${groundsFor(clearance, bundle.version)}.` : [];
  });
  return oneLine(sentences.join(' '), 2500);
}

function groundsFor({ cause, by, reason, evidence }: BundleClearance, version: string): string {
  const whose = `${by ? ` by ${by}` : ''}${reason ? ` (${reason})` : ''}`;
  const why = {
    auto: 'has opted in to automatic approval',
    approval: `was approved${whose}`,
    emergency: `was approved as an emergency${whose}`,
    dependency: 'is a new dependency',
  }[cause];
  if (!evidence) return why;
  const subject = evidence.version === version ? '' : ` is a step on the way to ${evidence.version}, which`;
  const ran = evidence.ran.map(({ cluster, healthyMs }) => `${formatDuration(healthyMs)} on ${cluster}`);
  return `${why}, and${subject} ${evidence.status === 'proven' ? `has run healthy for ${firstFew(ran)}` : 'is untested'}`;
}

/** Warns of annotations that can't be read, and of recorded controls that the caller's config file lacks. */
export function warningsOn({ namespace, parties, pending, caller }: PlanSituation): string[] {
  const inPlan = parties.filter((party) => pending?.members.some((member) => member.party === party));
  const obeyed = [...new Set(inPlan.flatMap(({ policy }) => policy.obeyed))];
  return [
    ...parties.flatMap(({ operator, policy: { problem } }) =>
      problem ? `Nothing is approved for the Subscription ${namespace}/${operator.name}. ${problem}` : [],
    ),
    ...(obeyed.length > 0 ? [obeysRecordedControls(obeyed, caller)] : []),
  ];
}

/** The `plan.checked` record, or null if no plan is pending. `done` says that the decision was carried out. */
export function planRecord(
  { situation, decision, outlook }: PlanReview,
  state: PlanState,
  done: boolean,
): PlanRecord | null {
  const { cluster, namespace, pending } = situation;
  if (!pending || !decision) return null;
  const { plan, members } = pending;
  const common = {
    event: 'plan.checked',
    ...{ cluster, kind: 'InstallPlan', namespace, name: plan.name },
    operators: members.map(({ bundle, party }) => ({
      name: party?.operator.name ?? null,
      package: bundle.package,
      version: bundle.version || bundle.name,
    })),
    gainsAdmin:
      outlook?.rights?.flatMap(({ kind, bundle, detail }) => (kind === 'admin' ? `${bundle} may ${detail}` : [])) ??
      null,
    ...{ heldBy: null, unchecked: null, waitingFor: null, approvesAt: null, stuckSince: null },
  } as const;
  const verb = done ? 'was' : 'would be';
  if (decision.kind === 'approve') {
    const message = `${planTitle(plan)} ${verb} approved. ${grounds(plan, decision.bundles)}`;
    return { ...common, action: done ? 'approved' : 'would-approve', message };
  }
  if (decision.kind === 'delete') {
    const message = `${planTitle(plan)} ${verb} deleted, because ${decision.why}.`;
    return { ...common, action: done ? 'deleted' : 'would-delete', message };
  }
  const { objection } = decision;
  const { code, cause, nextStep, until } = objection;
  const { check, unanswered } = kindOfObjection(objection);
  return {
    ...common,
    action: code === 'refused' ? 'failed' : 'waiting',
    [unanswered ? 'unchecked' : 'heldBy']: check,
    waitingFor: oneLine(`${cause.replace(/^it waits for /, '')}${nextStep ? `. ${capitalised(nextStep)}` : ''}`, 3000),
    approvesAt: until === undefined || code === 'stale' ? null : timestamp(until),
    stuckSince: state.pending?.stuckSince ?? null,
    message: waitMessage(plan, objection),
  };
}
