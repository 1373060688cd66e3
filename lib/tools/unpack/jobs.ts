import * as z from 'zod';
import { UNPACK_REF_LABEL } from '../../domain/olm/labels.ts';
import { configMapName } from '../../domain/olm/unpack-name.ts';

/** An annotation on the Jobs that we create. The annotation holds the digest of the image that was read. */
const UNPACKED_FROM = 'catalog-poller/unpacked-from';
/** The API server sets these labels for one particular Job, so a copy must not have them. */
const OWN_LABEL = /^(batch\.kubernetes\.io\/)?(controller-uid|job-name)$/;

const labels = z.record(z.string(), z.string()).nullish();
const container = z.looseObject({
  env: z.array(z.looseObject({ name: z.string(), value: z.string().nullish() })).nullish(),
});

/** The spec keeps unknown fields, because OLM discards a copy of its Job that lacks any field which OLM would set. */
export const job = z.object({
  metadata: z.object({
    name: z.string(),
    namespace: z.string(),
    uid: z.string(),
    creationTimestamp: z.string(),
    deletionTimestamp: z.string().nullish(),
    labels,
    ownerReferences: z.array(z.looseObject({ kind: z.string(), name: z.string(), uid: z.string() })).nullish(),
  }),
  spec: z.looseObject({
    completions: z.number().nullish(),
    template: z.looseObject({
      metadata: z.looseObject({ labels }).nullish(),
      spec: z.looseObject({ containers: z.array(container) }),
    }),
  }),
  status: z.object({ conditions: z.array(z.object({ type: z.string(), status: z.string() })).nullish() }).nullish(),
});

export type UnpackJob = z.infer<typeof job>;

const is = ({ status }: UnpackJob, type: 'Complete' | 'Failed'): boolean =>
  status?.conditions?.some((condition) => condition.type === type && condition.status === 'True') ?? false;

export const hasFailed = (one: UnpackJob): boolean => is(one, 'Failed');

/** Returns the name of the ConfigMap that a Job belongs to. If the Job has no label, OLM goes by the Job's name. */
const refOf = ({ metadata }: UnpackJob): string => metadata.labels?.[UNPACK_REF_LABEL] ?? metadata.name;

/**
 * Returns the bundle image of a Job, or null if OLM would not make such a Job. OLM's Job refers to the ConfigMap that
 * is named for its image, and is owned by that ConfigMap.
 */
function bundleOf(one: UnpackJob): string | null {
  const env = one.spec.template.spec.containers.flatMap((item) => item.env ?? []);
  const image = env.find(({ name }) => name === 'CONTAINER_IMAGE')?.value;
  const owned = one.metadata.ownerReferences?.some(({ kind, name }) => kind === 'ConfigMap' && name === refOf(one));
  return image && owned && configMapName(image) === refOf(one) ? image : null;
}

export function jobsFor(image: string, all: UnpackJob[]): UnpackJob[] {
  const ref = configMapName(image);
  return all.filter((one) => refOf(one) === ref);
}

export type JobState =
  | { kind: 'missing' | 'complete' }
  /** A Job is being deleted or is about to be marked Complete, so the caller only has to wait. */
  | { kind: 'settling'; what: string }
  | { kind: 'doubtful'; why: string }
  /**
   * `doomed` lists the Jobs to delete. `model`, the Job that OLM goes by, is last, because OLM makes no new Job while
   * that one exists.
   */
  | { kind: 'stuck'; model: UnpackJob; doomed: UnpackJob[] };

export function jobStateOf(image: string, all: UnpackJob[]): JobState {
  const jobs = jobsFor(image, all).sort((a, b) =>
    a.metadata.creationTimestamp.localeCompare(b.metadata.creationTimestamp),
  );
  const foreign = jobs.find((one) => bundleOf(one) !== image);
  if (foreign) {
    return { kind: 'doubtful', why: `Job ${foreign.metadata.name} stands for this bundle, but is not as OLM makes it` };
  }
  const leaving = jobs.find(({ metadata }) => metadata.deletionTimestamp);
  if (leaving) return { kind: 'settling', what: `Job ${leaving.metadata.name} is still being deleted` };
  const live = jobs.filter((one) => !hasFailed(one));
  if (live.length > 1) {
    const names = live.map(({ metadata }) => metadata.name).join(' and ');
    return { kind: 'doubtful', why: `Jobs ${names} stand for this bundle, and only one may be live` };
  }
  const model = live[0] ?? jobs.at(-1);
  if (!model) return { kind: 'missing' };
  if (is(model, 'Complete')) return { kind: 'complete' };
  if (model.spec.completions === 0 && !hasFailed(model)) {
    return { kind: 'settling', what: `the Job controller has not marked Job ${model.metadata.name} Complete` };
  }
  return { kind: 'stuck', model, doomed: [...jobs.filter((one) => one !== model), model] };
}

/** The bundles whose Jobs have failed or not finished. */
export function stuckBundles(all: UnpackJob[]): string[] {
  const images = new Set(all.flatMap((one) => bundleOf(one) ?? []));
  return [...images].filter((image) => jobStateOf(image, all).kind === 'stuck').sort();
}

/**
 * Returns a copy of OLM's Job that completes with no pod. The copy takes the ConfigMap's name, even if the original was
 * a retry. OLM uses that name when it finds no Job, so OLM and we can't both create one.
 */
export function podFreeCopy(model: UnpackJob, unpackedFrom: string): object {
  const { selector: _selector, manualSelector: _manual, template, ...spec } = model.spec;
  const shared = (all: UnpackJob['metadata']['labels']): Record<string, string> =>
    Object.fromEntries(Object.entries(all ?? {}).filter(([key]) => !OWN_LABEL.test(key)));
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: {
      name: refOf(model),
      namespace: model.metadata.namespace,
      labels: shared(model.metadata.labels),
      annotations: { [UNPACKED_FROM]: unpackedFrom },
      ownerReferences: model.metadata.ownerReferences,
    },
    spec: {
      ...spec,
      completions: 0,
      template: { ...template, metadata: { ...template.metadata, labels: shared(template.metadata?.labels) } },
    },
  };
}
