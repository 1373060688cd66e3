import { addressOf } from '../../adapters/kube/catalogs.ts';
import { hasCode } from '../../base/errors.ts';
import type { Observation } from '../../domain/observation.ts';
import { argumentFor } from '../../domain/olm/catalog.ts';
import { conditionalPatch } from '../../domain/olm/spec-change.ts';
import { CONTROLS } from '../../domain/policy/controls.ts';
import type { Pass } from '../context.ts';

/** Writes a locked catalog's controls to its annotation. False if the cluster refuses that. */
export async function recordControls(
  { api, warn }: Pass,
  { view, policy }: Observation,
  text: string | null,
): Promise<boolean> {
  try {
    await api.patch(addressOf(view.identity), conditionalPatch(view.catalog, { annotations: { [CONTROLS]: text } }));
    return true;
  } catch (error) {
    if (!hasCode(error, 'forbidden', 'refused')) throw error;
    // Don't warn if the poller only observes the catalog and no annotation exists. Such a poller is not meant to have
    // the right to patch.
    if (policy.mode === 'roll' || CONTROLS in view.catalog.metadata.annotations) {
      const risk = "A poller or command that can't read the state namespace will not see those controls";
      warn(
        `The controls of ${argumentFor(view.identity)} could not be written to its annotation. ${risk}. ${error.message}`,
      );
    }
    return false;
  }
}
