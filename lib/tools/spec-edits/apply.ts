import type { KubeApi } from '../../adapters/kube/api.ts';
import { addressOf } from '../../adapters/kube/catalogs.ts';
import { hasCode, messageOf } from '../../base/errors.ts';
import { identityOf, isClusterCatalog, pollOf } from '../../domain/olm/catalog.ts';
import { REQUEST } from '../../domain/olm/labels.ts';
import { readLock } from '../../domain/olm/lock.ts';
import { ownerOf } from '../../domain/olm/owners.ts';
import { PINNED } from '../../domain/olm/pin.ts';
import { catalogContainer, type Pod } from '../../domain/olm/pod.ts';
import { conditionalPatch, specPatch, writable } from '../../domain/olm/spec-change.ts';
import { CONTROLS } from '../../domain/policy/controls.ts';
import { overrulesRequest } from '../../domain/request.ts';
import { type Aftermath, changeImage, type ImageChanger, settle } from './change-image.ts';
import { ADOPTED, type Edit, type EditableCatalog, getEditable, LOCKED } from './edit.ts';
import { checkOwner } from './owners.ts';
import { fitToCatalogd, withParkedPoll } from './parked-poll.ts';
import { removeUpdatePods, updatePods } from './update-pods.ts';

const ATTEMPTS = 5;

export interface Control {
  field: 'image' | 'poll';
  plan(catalog: EditableCatalog): Edit | Promise<Edit>;
  /**
   * True if OLM's poll is off after this command. Every update pod is then a leftover and is removed, even if the spec
   * needs no change.
   */
  endsPolling?: boolean;
  /** Called before the first write. Returns warnings about what the change will lead to. */
  foresee?: ((catalog: EditableCatalog) => Promise<string[]>) | undefined;
  /** Set only for a command that may change the image. */
  changer?: ImageChanger;
}

export interface ControlResult {
  /** `incomplete` means that the catalog was changed, but an update pod may be left or the new image may not serve. */
  outcome: 'changed' | 'would-change' | 'unchanged' | 'refused' | 'incomplete';
  message: string;
  warnings: string[];
  /** A merge patch for the catalog's manifest, without the annotations that only save the original. */
  change: object | null;
  removedPods: string[];
}

export interface ControlOptions {
  force: boolean;
  dryRun: boolean;
  /** Receives the warnings that the user must see before the write. The result lists these warnings too. */
  warn?(message: string): void;
}

/**
 * Plans and writes one edit. If the catalog changes between the read and the write, which happens often because of
 * status updates, the edit is planned again.
 */
export async function applyControl(
  api: KubeApi,
  named: { namespace: string; name: string },
  control: Control,
  options: ControlOptions,
): Promise<ControlResult> {
  const removedFirst: string[] = [];
  for (let attempt = 1; ; attempt++) {
    const catalog = await getEditable(api, named);
    try {
      return await applyOnce(api, catalog, control, options, removedFirst);
    } catch (error) {
      if (attempt === ATTEMPTS || !hasCode(error, 'conflict')) throw error;
    }
  }
}

async function applyOnce(
  api: KubeApi,
  catalog: EditableCatalog,
  control: Control,
  { force, dryRun, warn }: ControlOptions,
  /** Collects the names of the update pods that were removed before the write, in this attempt or an earlier one. */
  removedFirst: string[],
): Promise<ControlResult> {
  const { name } = catalog.metadata;
  const owner = ownerOf(catalog, control.field);
  let edit: Edit;
  try {
    edit = isClusterCatalog(catalog)
      ? fitToCatalogd(catalog, await control.plan(withParkedPoll(catalog)))
      : await control.plan(catalog);
  } catch (error) {
    if (!hasCode(error, 'refused')) throw error;
    return refused(owner && !owner.gitOps ? `${error.message} ${owner.reason}` : error.message, null);
  }

  const { spec, annotations } = edit;
  const change = manifestChange(catalog, edit);
  const warnings = [...edit.warnings];
  try {
    warnings.push(...checkOwner(catalog, control.field, edit, force));
  } catch (error) {
    if (!hasCode(error, 'refused')) throw error;
    return refused(error.message, change);
  }
  for (const warning of (await control.foresee?.(catalog)) ?? []) {
    warn?.(warning);
    warnings.push(warning);
  }

  // List OLM's update pods before the write. A pod that OLM starts afterwards, for the new spec, is not a leftover.
  const earlier = annotations ? (await updatePods(api, catalog)).map(({ metadata }) => metadata.uid) : [];
  const isLeftover = (pod: Pod): boolean =>
    control.endsPolling ||
    earlier.includes(pod.metadata.uid) ||
    (spec?.image !== undefined && catalogContainer(pod).image !== spec.image);
  const address = addressOf(catalog.metadata);
  const patch = conditionalPatch(catalog, { ...spec, annotations });
  const changer = dryRun ? undefined : control.changer;
  // Remove leftover update pods before the write, because OLM could promote one during the handover or as soon as it
  // polls again. The dry run first proves that we may write, so that a refused command deletes nothing.
  if (!dryRun && earlier.length > 0 && (spec?.image || (spec?.poll && !pollOf(catalog)))) {
    await api.patch(address, patch, { dryRun: true });
    removedFirst.push(...(await removeUpdatePods(api, catalog, isLeftover, false)));
  }
  let aftermath: Aftermath | undefined;
  if (changer && spec?.image) {
    try {
      aftermath = await changeImage(
        api,
        catalog,
        { ...spec, image: writable(catalog, spec.image), annotations },
        changer,
      );
    } catch (error) {
      if (!hasCode(error, 'refused')) throw error;
      return refused(error.message, null);
    }
  } else {
    if (changer && overrulesRequest(catalog.metadata.annotations, changer.provenance, annotations !== undefined)) {
      await api.patch(
        address,
        conditionalPatch(catalog, { ...spec, annotations: { ...annotations, [REQUEST]: null } }),
      );
      warnings.push('An earlier command had not finished its change of the image. That change is cancelled.');
    } else if (annotations) await api.patch(address, patch, { dryRun });
    aftermath = changer && (await settle(api, catalog, changer));
  }
  warnings.push(...(aftermath?.warnings ?? []));

  const outcome = annotations ? (dryRun ? 'would-change' : 'changed') : 'unchanged';
  const incomplete = aftermath?.incomplete;
  const verb = { changed: 'is now', 'would-change': 'would be', unchanged: 'is' }[outcome];
  const message = `The catalog ${verb} ${edit.result}.${annotations ? '' : ' Its spec needs no change.'}${incomplete ? ` ${incomplete}` : ''}`;
  const result = {
    outcome: incomplete ? 'incomplete' : outcome,
    message,
    warnings,
    change,
    removedPods: [],
  } satisfies ControlResult;
  if (!control.endsPolling && !spec?.image && earlier.length + removedFirst.length === 0) return reviewed(result, edit);

  try {
    const removedPods = [...new Set([...removedFirst, ...(await removeUpdatePods(api, catalog, isLeftover, dryRun))])];
    const removal = removedPods.map((pod) => ` OLM's update pod ${pod} ${dryRun ? 'would be' : 'was'} removed.`);
    return reviewed({ ...result, removedPods, message: message + removal.join('') }, edit);
  } catch (error) {
    const advice = `OLM's update pods could not be removed. Delete any pod with the label catalogsource.operators.coreos.com/update=${name}, or OLM may promote it.`;
    return reviewed({ ...result, outcome: 'incomplete', message: `${message} ${advice} ${messageOf(error)}` }, edit);
  }
}

async function reviewed(result: ControlResult, { review }: Edit): Promise<ControlResult> {
  return { ...result, warnings: [...result.warnings, ...((await review?.()) ?? [])] };
}

function refused(message: string, change: object | null): ControlResult {
  return { outcome: 'refused', message, warnings: [], change, removedPods: [] };
}

function manifestChange(catalog: EditableCatalog, edit: Edit): object | null {
  const { namespace, name } = catalog.metadata;
  // Leave out the annotations that only save earlier values. On a locked catalog, the pin's annotation must stay in the
  // patch, because without it the next check follows the tag again.
  const saving = [ADOPTED, LOCKED, CONTROLS, ...(readLock(catalog).lock ? [] : [PINNED])];
  const entries = Object.entries(edit.annotations ?? {}).filter(([key]) => !saving.includes(key));
  if (!edit.spec && entries.length === 0) return null;
  return {
    apiVersion: isClusterCatalog(catalog) ? 'olm.operatorframework.io/v1' : 'operators.coreos.com/v1alpha1',
    kind: identityOf(catalog).kind,
    metadata: {
      ...(namespace && { namespace }),
      name,
      ...(entries.length > 0 && { annotations: Object.fromEntries(entries) }),
    },
    ...(edit.spec && { spec: specPatch(catalog, edit.spec) }),
  };
}
