import { timestamp } from '../../base/time.ts';
import { controlsPassed } from '../checks/holds.ts';
import type { RollTarget } from '../choose-target.ts';
import { argumentFor } from '../olm/catalog.ts';
import { isProving, runsCatalogImage } from '../olm/catalog-pods.ts';
import { HASH_LABEL, ROLL } from '../olm/labels.ts';
import { isReady, type Pod } from '../olm/pod.ts';
import type { SpecChange } from '../olm/spec-change.ts';
import { isByCommand, type Provenance } from '../state/provenance.ts';
import type { RollOfKind } from '../state/state.ts';
import type { Intent, Situation, Step, Switchover } from './step.ts';

/**
 * Promotes the candidate once the spec names its image. At that point OLM deletes the old pod and starts its own, which
 * takes ten seconds or more to serve. The candidate is already Ready, and OLM accepts it in place of its own pod if the
 * candidate has that pod's hash label.
 */
export function takeOverStep({ catalog, pods }: Pick<Switchover, 'catalog' | 'pods'>): Step | null {
  // Accept only a candidate that was made just before this change of the spec. After any further change, OLM's hash
  // would describe a spec that the candidate doesn't have.
  const madeFor = `${catalog.metadata.generation - 1}`;
  const pod = pods.candidates.find(
    (one) => isProving(one) && runsCatalogImage(one, catalog) && one.metadata.annotations[ROLL.generation] === madeFor,
  );
  if (!pod) return null;
  if (!isReady(pod)) return { kind: 'discard', pod, why: "OLM's own pod is no further behind" };
  const takesOver = pods.serving.find((one) => runsCatalogImage(one, catalog) && HASH_LABEL in one.metadata.labels);
  return takesOver
    ? { kind: 'promote', pod, takesOver, why: 'the spec names its image' }
    : { kind: 'wait', why: 'OLM has not started its pod for the new spec yet' };
}

interface Commit extends Pick<RollTarget, 'content' | 'attempt' | 'provenance'> {
  digest: string | null;
  change: SpecChange;
}

/**
 * Returns the step that writes the new image to the spec, which commits a locked roll. Until then the candidate gets no
 * traffic, and a restart of the pod pulls the old digest.
 */
export function commitStep(
  situation: Situation,
  { change, digest, content, attempt, provenance }: Commit,
  pod: Pod | undefined,
  warnings: string[] = [],
): Step {
  const { view, state, now } = situation;
  const { generation } = view;
  // Reuse the roll that is already saved. If several pollers saved different values, each would undo the others' write.
  const begun =
    state.roll?.kind === 'spec-change' &&
    state.roll.image === change.image &&
    state.roll.generation === generation &&
    state.roll.provenance.cause === provenance.cause
      ? state.roll
      : undefined;
  const roll: RollOfKind<'spec-change'> = {
    kind: 'spec-change',
    ...{ digest, content, attempt, provenance, image: change.image, generation },
    oldDigest: view.lock?.digest ?? null,
    startedAt: timestamp(now),
  };
  return {
    kind: 'commit',
    ...(pod && { pod }),
    change,
    warnings: [...warnings, ...passedWarnings(situation, provenance)],
    toSave: { roll: begun ?? roll },
    why: pod ? 'its candidate is Ready' : 'it has to do without a candidate',
  };
}

/**
 * A pin or a command changes the spec whatever the controls say. This returns a warning that names the controls it
 * passed.
 */
export function passedWarnings(intent: Intent, provenance: Provenance): string[] {
  const passed = isByCommand(provenance) && provenance.cause !== 'lock' && controlsPassed(intent);
  return passed ? [`The ${provenance.cause} of ${argumentFor(intent.view.identity)} went past ${passed}.`] : [];
}
