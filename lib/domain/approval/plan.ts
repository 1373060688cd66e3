import * as z from 'zod';
import { readJson } from '../../base/json.ts';
import { count, list, part, strings, text } from '../olm/lenient.ts';

const packageProperty = z.object({
  type: z.literal('olm.package'),
  value: z.object({ packageName: text, version: text }),
});
const properties = z.object({ properties: list(packageProperty.nullable().catch(null)) });
const inlineCsv = z.object({ metadata: part({ annotations: strings }), spec: part({ version: text, replaces: text }) });

const step = z.object({
  resolving: text,
  status: text,
  resource: part({ kind: text, name: text, manifest: text, sourceName: text, sourceNamespace: text }),
});
const lookup = z.object({
  identifier: text,
  path: text,
  replaces: text,
  properties: text,
  catalogSourceRef: part({ namespace: text, name: text }),
});
const writer = z.object({
  manager: text,
  fieldsV1: part({ 'f:spec': part({ 'f:approved': z.unknown().optional() }) }),
});

/** One CSV that a plan installs. A field is an empty string if the plan doesn't give its value. */
export interface PlannedBundle {
  name: string;
  package: string;
  version: string;
  /** As `namespace/name`. */
  catalog: string;
  /** After an upgrade, the CSV before this one. A first install may name a CSV that was never installed. */
  replaces: string;
  /** The bundle's image, as the plan names it. */
  image: string;
  /** Set if the plan names the bundle's image by digest. */
  bundleDigest: string | undefined;
}

/**
 * The parts of an InstallPlan that the poller uses. The plan's steps are dropped, since they can hold whole manifests.
 */
export const operatorPlan = z
  .object({
    metadata: z.object({
      name: text,
      namespace: text,
      uid: text,
      resourceVersion: text,
      creationTimestamp: text,
      deletionTimestamp: text,
      annotations: strings,
      managedFields: list(writer),
    }),
    spec: part({
      approval: text,
      approved: z.boolean().nullish(),
      generation: count,
      clusterServiceVersionNames: list(text),
    }),
    status: part({ phase: text, startTime: text, plan: list(step), bundleLookups: list(lookup) }),
  })
  .transform(({ metadata, spec, status }) => {
    const names = new Set([...spec.clusterServiceVersionNames, ...status.bundleLookups.map((one) => one.identifier)]);
    return {
      name: metadata.name,
      namespace: metadata.namespace,
      uid: metadata.uid,
      resourceVersion: metadata.resourceVersion,
      annotations: metadata.annotations,
      createdAt: Date.parse(metadata.creationTimestamp) || 0,
      /** When OLM began to carry the plan out. */
      startedAt: Date.parse(status.startTime) || undefined,
      deleted: metadata.deletionTimestamp !== '',
      /** OLM numbers the plans of a namespace, so the newest plan has the highest generation. */
      generation: spec.generation ?? 0,
      phase: status.phase,
      manual: spec.approval === 'Manual',
      approved: spec.approved === true,
      /** The program that last set `spec.approved`, such as kubectl-patch. Kubernetes doesn't record the user. */
      approvedWith: metadata.managedFields.findLast(({ fieldsV1 }) => fieldsV1['f:spec']['f:approved'])?.manager,
      bundles: [...names].map((name) => bundleIn(status, name)),
      /** The CSV of the first step that OLM has not carried out. */
      stoppedAt: status.plan.find((one) => one.status === 'Unknown')?.resolving,
    };
  });

export type OperatorPlan = z.infer<typeof operatorPlan>;

/**
 * Reads what a plan says of one CSV. A bundle that has an image is described in `status.bundleLookups`. A bundle that
 * the catalog serves inline has its CSV in a step of `status.plan`.
 */
function bundleIn(
  { plan, bundleLookups }: { plan: z.infer<typeof step>[]; bundleLookups: z.infer<typeof lookup>[] },
  name: string,
): PlannedBundle {
  const found = bundleLookups.find(({ identifier }) => identifier === name);
  const isCsv = ({ resource }: z.infer<typeof step>): boolean =>
    resource.kind === 'ClusterServiceVersion' && resource.name === name;
  const { manifest = '', sourceNamespace = '', sourceName = '' } = plan.find(isCsv)?.resource ?? {};
  const csv = found ? undefined : readJson(inlineCsv, manifest);
  const source = found?.catalogSourceRef ?? { namespace: sourceNamespace, name: sourceName };
  const listed = found?.properties ?? csv?.metadata.annotations['operatorframework.io/properties'] ?? '';
  const { packageName = '', version = '' } = readJson(properties, listed)?.properties.find(Boolean)?.value ?? {};
  return {
    name,
    package: packageName,
    version: version || (csv?.spec.version ?? ''),
    catalog: `${source.namespace}/${source.name}`,
    replaces: found?.replaces ?? csv?.spec.replaces ?? '',
    image: found?.path ?? '',
    bundleDigest: /@(sha\d+:[0-9a-f]+)$/.exec(found?.path ?? '')?.[1],
  };
}

export function awaitsApproval({ phase, approved, deleted }: OperatorPlan): boolean {
  return phase === 'RequiresApproval' && !approved && !deleted;
}
