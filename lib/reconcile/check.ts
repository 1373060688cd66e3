import { type CatalogPods, runsCatalogImage, servingPod } from '../cluster/catalog-pods.ts';
import { type CatalogSource, imageOf } from '../cluster/catalog-source.ts';
import { catalogContainer, isReady, type Pod } from '../cluster/pod.ts';
import type { Policy } from '../drift/policy.ts';
import type { CatalogState } from '../drift/state.ts';
import type { Judgement, Verdict } from '../drift/verdict.ts';
import { asPollerError, PollerError } from '../errors.ts';
import type { ImageContent } from '../image/content.ts';
import { type ImageID, parseImageID } from '../image/image-id.ts';
import { parseReference } from '../image/reference.ts';
import { quoted } from '../text/one-line.ts';
import type { Pass } from './context.ts';
import { Judge } from './judge.ts';

export interface CheckInput {
  catalog: CatalogSource;
  pods: CatalogPods;
  policy: Policy;
  state: CatalogState;
  /** Registry answers from before this mark are too old. */
  since: number;
}

export interface Check {
  verdict: Verdict;
  reason: string;
  error: PollerError | null;
  registryDigest: string | null;
  serving: Judgement | null;
  candidate: Judgement | null;
  learnt: ImageContent[];
}

/** Compares one catalog with its registry. It only reads, and turns every failure into an `error` verdict. */
export async function checkCatalog(pass: Pass, { catalog, pods, policy, state, since }: CheckInput): Promise<Check> {
  const found = { error: null, registryDigest: null as string | null, serving: null, candidate: null };
  let judge: Judge | undefined;
  const result = (verdict: Verdict, reason: string, rest: Partial<Check> = {}): Check => ({
    ...found,
    verdict,
    reason,
    learnt: judge?.learnt ?? [],
    ...rest,
  });

  const image = imageOf(catalog);
  if (policy.mode === 'ignore') return result('skipped', 'ignored');
  if (image === null) return result('skipped', 'no-image');
  try {
    if (policy.problem) throw new PollerError('invalid-annotation', policy.problem);
    const reference = parseReference(image);
    if (reference.digest) return result('skipped', 'pinned');

    const pod = servingPod(pods);
    const secrets = pod?.spec.imagePullSecrets?.flatMap(({ name }) => name || []) ?? catalog.spec.secrets ?? [];
    const keychain = await pass.secrets.keychain(catalog.metadata.namespace, secrets, reference);
    const lookup = pass.lookups.image(reference, keychain, since);
    found.registryDigest = await lookup.tagDigest();
    judge = new Judge(lookup, pass.nodes, state, found.registryDigest);
    // If this fails and a verdict needs the content, judging asks again and gets the same error.
    if (pass.options.write) await judge.learnTag().catch(() => undefined);

    if (!pod || !runsCatalogImage(pod, catalog)) return result('pending', 'no-pod');
    const id = imageIDOf(pod);
    if (!id) return result('pending', 'no-image-id');
    const serving = await judge.judge(pod, id);
    const ready = pods.candidates.slice(0, 1).find(isReady);
    const readyID = ready && imageIDOf(ready);
    const candidate = ready && readyID ? await judge.judge(ready, readyID) : null;
    return result(serving.verdict, serving.reason, { serving, candidate });
  } catch (thrown) {
    const error = asPollerError(thrown);
    return result('error', error.code, { error });
  }
}

function imageIDOf(pod: Pod): ImageID | null {
  const { imageID } = catalogContainer(pod);
  const id = imageID === null ? null : parseImageID(imageID);
  if (imageID === null || id) return id;
  throw new PollerError(
    'invalid-image-id',
    `The imageID ${quoted(imageID)} of pod ${pod.metadata.name} holds no digest; please report which runtime made it.`,
  );
}
