import { servingPod } from '../cluster/catalog-pods.ts';
import { type CatalogSource, connectionFailing, imageOf } from '../cluster/catalog-source.ts';
import { catalogContainer, isReady } from '../cluster/pod.ts';
import { waitingFor } from '../cluster/pod-trouble.ts';
import { openEpisode } from '../drift/episodes.ts';
import type { Policy } from '../drift/policy.ts';
import { pollingMistakes } from '../findings/polling.ts';
import { shortDigest } from '../image/digest.ts';
import { withoutUserInfo } from '../image/reference.ts';
import type { Action, CatalogRecord, Subject } from '../report/records.ts';
import type { Cause } from '../roll/failure.ts';
import { hasOurPods } from '../roll/next-step.ts';
import { ROLLS_AT_ONCE } from '../roll/slots.ts';
import { type Plan, startsRoll } from './plan.ts';
import { mirrorClause, sentence } from './wording.ts';

/** What this pass did, as far as the last plan doesn't show it. */
export interface Outcome {
  wrote: boolean;
  rolled: boolean;
  queued: boolean;
  failure: Cause | null;
  /** Why the pass could not go on with this catalog. */
  interruption: Cause | null;
}

export function shownImage(catalog: CatalogSource): string | null {
  const image = imageOf(catalog);
  return image && withoutUserInfo(image);
}

export function catalogRecord(subject: Subject, plan: Plan, outcome: Outcome): CatalogRecord {
  const { check, situation, state } = plan;
  const { catalog, pods, policy, decision } = situation;
  const pod = servingPod(pods);
  const [action, doing] = actionOf(plan, outcome);
  const notServing = whyNotServing(plan);
  const cause = outcome.interruption ?? check.error;
  const clauses = [
    cause?.message ?? (action === 'rolled' ? null : finding(plan)),
    doing,
    check.verdict === 'drifted' ? doctorClause(catalog, policy) : null,
    mirrorClause(check.mirror),
    notServing,
  ];
  const backoff = action === 'backoff' && decision.kind === 'backoff' ? decision.backoff : null;
  return {
    event: 'catalog.checked',
    ...subject,
    image: shownImage(catalog),
    mode: policy.mode,
    strategy: policy.strategy,
    serving: notServing === null,
    registryDigest: check.registryDigest,
    runningImageID: pod ? catalogContainer(pod).imageID : null,
    pod: pod?.metadata.name ?? null,
    driftSince: check.verdict === 'in-sync' ? null : (openEpisode(state.episodes)?.openedAt ?? null),
    verdict: outcome.interruption ? 'error' : check.verdict,
    reason: outcome.interruption?.code ?? check.reason,
    action,
    failure: (outcome.failure ?? backoff)?.code ?? null,
    message: sentence(clauses.map((clause) => clause && hideUserInfo(clause, catalog))),
    comparison: check.serving?.comparison ?? null,
    mirror: check.mirror,
    gate: policy.gate,
    impact:
      plan.gate?.assessment ??
      (action === 'rolled' ? state.episodes.findLast(({ outcome }) => outcome === 'rolled')?.impact : null) ??
      null,
    rollsAt: (decision.kind === 'held' && decision.until) || null,
  };
}

/** Points to doctor if a mistake in the catalog's spec is why OLM has not caught up. */
function doctorClause(catalog: CatalogSource, { mode }: Policy): string | null {
  const { namespace, name, annotations } = catalog.metadata;
  // The mode may come from the config file.
  const inEffect = mode === 'roll' ? { ...annotations, 'catalog-poller/mode': mode } : annotations;
  const [mistake] = pollingMistakes({ metadata: { annotations: inEffect }, spec: catalog.spec });
  return mistake ? `for why OLM lags (${mistake.code}), run catalog-poller doctor ${namespace}/${name}` : null;
}

// The kubelet quotes a reference that it can't parse, password and all.
function hideUserInfo(text: string, catalog: CatalogSource): string {
  const image = imageOf(catalog) ?? '';
  const shown = withoutUserInfo(image);
  return shown === image ? text : text.replaceAll(image.slice(0, image.length - shown.length + 3), '***');
}

function actionOf({ step, situation, check }: Plan, outcome: Outcome): [Action, string | null] {
  const { decision, policy } = situation;
  const retry =
    decision.kind === 'backoff' ? ` (next try at ${decision.backoff.retryAt}, or at once on a new push)` : '';
  if (outcome.failure) return ['failed', `the roll failed: ${outcome.failure.message}${retry}`];
  if (outcome.queued) return ['held', `it waits its turn, since ${ROLLS_AT_ONCE} rolls run at a time`];
  if (step.kind === 'refuse') return ['held', `it can't be rolled: ${step.why}`];
  if (startsRoll(step) && !outcome.wrote)
    return ['would-roll', `sync would roll it with the ${policy.strategy} strategy`];
  const yielding = situation.pods.olmUpdates.length > 0 && !hasOurPods(situation) && !situation.handover;
  if (yielding && step.kind !== 'idle' && !outcome.wrote) return ['would-roll', step.why];
  if (step.kind !== 'idle') return ['rolling', `a roll is under way (${step.why}), and the next pass continues it`];
  if (decision.kind === 'backoff') return ['backoff', `the last roll failed: ${decision.backoff.message}${retry}`];
  if (decision.kind === 'held' && check.serving) {
    const bypass = situation.catalog.spec.updateStrategy?.registryPoll && policy.strategy !== 'olm';
    return [
      'held',
      `it is not rolled because ${decision.why}${bypass ? "; OLM's own poll still pulls the tag, until you run adopt" : ''}`,
    ];
  }
  if (outcome.rolled) return ['rolled', `rolled to ${shortDigest(check.registryDigest ?? 'a new pod')}`];
  if (decision.kind !== 'observe' || !check.serving) return ['none', null];
  const how = policy.mayWrite ? 'annotate it with catalog-poller/mode=roll' : "set the cluster's mode to roll";
  return ['none', `it is only observed, so ${how} to have it rolled`];
}

function finding({ check, situation }: Plan): string {
  const running = shortDigest(check.serving?.comparison.runningDigest ?? '');
  const tag = shortDigest(check.registryDigest ?? '');
  const anyPlatform = check.serving?.comparison.platform === null && check.serving.comparison.targetConfigs.length > 1;
  const findings: Record<string, string> = {
    'same-digest': `the pod runs the tag's digest ${tag}`,
    'same-content': `the pod's ${running} and the tag's ${tag} have the same content${anyPlatform ? " on some platform (the node's can't be read)" : ''}`,
    'new-content': `the tag has moved to ${tag}, with other content than the pod's ${running}`,
    'node-behind': `the tag has moved to ${tag}, but the node keeps pulling ${running}`,
    'unknown-image': `nothing tells what the pod's ${running} contains, so only a fresh pull can compare it with the tag's ${tag}`,
    'node-agrees': `nothing tells what the pod's ${running} contains, but it is what the node pulls for the tag's ${tag}`,
    'no-pod': `OLM has started no pod for this image yet${situation.pods.serving.length === 0 ? ", so see the CatalogSource's status if that lasts" : ''}`,
    'no-image-id': 'the pod has no imageID yet',
    pinned: 'the image is pinned by digest, so there is nothing to poll',
    'no-image': 'the catalog is not served from an image',
    ignored: 'its mode is ignore',
  };
  return findings[check.reason] ?? check.reason;
}

function whyNotServing({ situation: { catalog, pods } }: Plan): string | null {
  const pod = servingPod(pods);
  if (pod && !isReady(pod)) return `it is not serving, as ${waitingFor(pod)}`;
  if (!pod && imageOf(catalog) !== null) return 'it is not serving';
  return connectionFailing(catalog) ? "it is not serving, as OLM's connection to it is failing" : null;
}
