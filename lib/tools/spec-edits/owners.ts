import { identityOf, imageField } from '../../domain/olm/catalog.ts';
import { FOLLOW } from '../../domain/olm/lock.ts';
import { ownerOf, pollField, possibleOwner } from '../../domain/olm/owners.ts';
import { type Edit, type EditableCatalog, refusal } from './edit.ts';

function leaveImageAlone(catalog: EditableCatalog): Record<string, string> {
  const { kind } = identityOf(catalog);
  const path = `/${imageField(catalog.metadata).replaceAll('.', '/')}`;
  return {
    'Argo CD': `give the Application an ignoreDifferences entry for this ${kind} with jsonPointers [${path}], and the sync option RespectIgnoreDifferences=true`,
    Flux: `add the path ${path} to the Kustomization's spec.ignore or the HelmRelease's driftDetection.ignore. Before kustomize-controller 1.9, annotate the ${kind} with kustomize.toolkit.fluxcd.io/ssa=IfNotPresent`,
  };
}

/** Throws if a controller or a GitOps tool would undo the edit. Returns warnings if the edit may go on. */
export function checkOwner(
  catalog: EditableCatalog,
  field: 'image' | 'poll',
  { spec, annotations = {} }: Edit,
  force: boolean,
): string[] {
  const follow = annotations[FOLLOW];
  if (!spec && follow === undefined) return [];
  const owner = ownerOf(catalog, field);
  if (!owner) return possibleOwner(catalog);
  if (!owner.gitOps) throw refusal(owner.reason);

  const advice = Object.entries(leaveImageAlone(catalog))
    .filter(([tool]) => follow && owner.tool === tool)
    .map(([tool, setting]) => `So that ${tool} leaves ${imageField(catalog.metadata)} alone, ${setting}.`);
  // A catalog that a GitOps tool manages and that has the `follow` annotation is meant to have its digest changed, so
  // allow that. Removing the annotation is still refused.
  if (field === 'image' && FOLLOW in catalog.metadata.annotations && follow !== null) {
    const poll =
      spec?.poll === null
        ? [`Remove ${pollField(catalog.metadata)} from the catalog's manifest too, or ${owner.tool} restores the poll.`]
        : [];
    return [...advice, ...poll];
  }
  if (force) return [`${owner.reason} unless ${owner.tool} is paused, or the change is committed.`, ...advice];
  throw refusal(
    [`${owner.reason}. Commit the change instead, or pause ${owner.tool} and pass --force.`, ...advice].join(' '),
  );
}
