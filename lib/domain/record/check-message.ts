import { firstFew } from '../../base/lists.ts';
import { oneLine } from '../../base/text.ts';
import { explain } from '../cause.ts';
import { gapInAfter, howToLock, isEnforced, tagPassesControls } from '../checks/enforcement.ts';
import { holdOn } from '../checks/holds.ts';
import type { MirrorStatus } from '../drift/verdict.ts';
import { failuresClause } from '../health/root-cause.ts';
import { shortDigest } from '../image/digest.ts';
import { quotedCatalogCommand } from '../olm/catalog-command.ts';
import { isRead, type MissingUpstream, untestedPackages } from '../promotion/upstream.ts';
import type { Plan } from '../roll/step.ts';
import { missingClause } from '../state/announcements.ts';
import { actionOf, type RunOutcome } from './action.ts';
import { holdSentence, type MessagePart, partsOf, shownParts } from './message.ts';

/**
 * Builds the message of a check's record. The most serious part comes first, because people skim, and because the
 * status page groups catalogs by the first part.
 */
export function checkMessage(plan: Plan, outcome: RunOutcome): MessagePart[] {
  const { view, policy, drift, locked, health, target } = plan;
  const { action, clauses: doing, cause } = actionOf(plan, outcome);
  const cluster = plan.configured?.cluster;
  const error = outcome.interruption ?? drift.error;
  const failed = health?.failed ?? [];
  const hold = policy.mode === 'ignore' ? null : holdOn(plan);
  const untested = locked?.promotion ? untestedPackages(locked.promotion) : null;
  const gap = policy.mode === 'ignore' || isEnforced(plan) ? null : gapInAfter(plan);
  // An outage's text already includes the server's fault, so don't repeat the fault.
  const fault = view.outage === null ? view.wording.fault : null;
  const failing = action === 'failed' || action === 'backoff';
  const going = action === 'would-roll' || (action === 'rolled' && target.kind !== 'roll');
  const parts = [
    ...partsOf([
      view.outage,
      ...(failing ? doing : []),
      fault === cause ? null : fault,
      failuresClause(failed, cluster),
    ]),
    ...partsOf([error?.message], 'error'),
    ...partsOf([
      ...(failing || going ? [] : doing),
      locked?.missing ? missingClause(view, locked.lock) : null,
      mirrorClause(drift.mirror),
      hold && hold !== cause ? holdSentence(hold) : null,
      error || action === 'rolled' ? null : finding(plan),
      ...(going ? doing : []),
      untested?.length
        ? `no upstream cluster runs ${firstFew(untested)}, so an upgrade of ${untested.length === 1 ? 'that operator' : 'those operators'} waits for an approval`
        : null,
      target.kind === 'current' ? upstreamClause(plan) : null,
    ]),
    ...partsOf([gap && gap.cause !== cause ? explain(gap) : null], 'after'),
    ...partsOf([unenforcedClause(plan)], 'unenforced'),
    ...partsOf([
      policy.obeyed.length > 0 ? `the catalog obeys its recorded controls (${policy.obeyed.join(', ')})` : null,
      view.wording.remark(drift.verdict === 'drifted', policy, cluster),
    ]),
  ];
  return shownParts(parts, view.image);
}

function unenforcedClause(plan: Plan): string | null {
  if (plan.policy.mode === 'ignore' || !tagPassesControls(plan)) return null;
  const { wording } = plan.view;
  const puller = `${wording.restart}${wording.olmPolls ? " or OLM's own poll" : ''}`;
  const lock = howToLock(plan);
  const wayOut = lock
    ? `To enforce the controls, ${lock}`
    : "This catalog can't be locked, so only a catalog of your own can enforce the controls";
  return `the catalog's controls are not enforced, because ${puller} pulls the tag. ${wayOut}`;
}

/**
 * Warns of an upstream cluster that can't be read, so that someone can fix that before a release has to wait for it.
 */
function upstreamClause({ locked }: Plan): string | null {
  const lacking = locked?.promotion?.upstreams.find((one): one is MissingUpstream => !isRead(one));
  return lacking ? `the next release would wait for ${lacking.cluster}, ${lacking.why}` : null;
}

function finding({ view, configured, drift: { reason, serving, registryDigest } }: Plan): string {
  const { by, reason: why } = view.pin ?? {};
  const whose = `${by ? ` by ${oneLine(by, 200)}` : ''}${why ? ` (${oneLine(why, 500)})` : ''}`;
  const findings: Record<string, string> = {
    pinned: view.lock
      ? `the catalog is pinned${whose}, so it follows its tag only after you run ${quotedCatalogCommand('unpin', view.identity, configured?.cluster)}`
      : `the image is pinned ${whose ? `to a digest${whose}` : 'by digest'}, so there is nothing to poll`,
    'no-image': 'the catalog is not served from an image',
    ...view.wording.findings(shortDigest(serving?.comparison.runningDigest ?? ''), shortDigest(registryDigest ?? '')),
  };
  const anyPlatform =
    view.serving?.pod && serving?.comparison.platform === null && serving.comparison.targetConfigs.length > 1;
  const caveat = reason === 'same-content' && anyPlatform ? ", on some platform (the node's can't be read)" : '';
  return (findings[reason] ?? reason) + caveat;
}

function mirrorClause(mirror: MirrorStatus | null): string | null {
  if (!mirror?.lagging) return null;
  return `the mirror ${mirror.image} lags its source, which has ${shortDigest(mirror.sourceDigest ?? '')}. Mirror the catalog again`;
}
