import { TagComparison } from '../../adapters/registry/compare.ts';
import type { Found } from '../../adapters/registry/image-sources.ts';
import { asPollerError, PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import type { Drift, Judgement, Verdict } from '../../domain/drift/verdict.ts';
import { type ImageID, parseImageID } from '../../domain/image/digest.ts';
import { parseReference } from '../../domain/image/reference.ts';
import type { Instance } from '../../domain/olm/catalog-view.ts';
import type { Policy } from '../../domain/policy/policy.ts';
import type { CatalogState } from '../../domain/state/state.ts';
import type { Pass } from '../context.ts';
import type { Driver } from '../drivers/driver.ts';

/** Compares one catalog with its registry. It only reads, and turns every failure into an `error` verdict. */
export async function observeDrift(
  pass: Pass,
  driver: Driver,
  policy: Policy,
  state: CatalogState,
  since: number,
  expected: string | undefined,
): Promise<{ drift: Drift; found: Found | undefined }> {
  const { image, secrets, serving, servesSpecImage, candidate } = driver.view;
  let found: Found | undefined;
  let tag: TagComparison | undefined;
  const result = (verdict: Verdict, reason: string, rest: Partial<Drift> = {}) => {
    const known = { registryDigest: found?.digest ?? null, learnt: tag?.learnt ?? [] };
    return {
      found,
      drift: { verdict, reason, error: null, mirror: null, serving: null, candidate: null, ...known, ...rest },
    };
  };
  const compare = async (instance: Instance | null): Promise<Judgement | null> =>
    tag && instance?.imageID ? driver.compare(tag, digestIn(instance.imageID), instance) : null;

  if (policy.mode === 'ignore') return result('skipped', 'ignored');
  if (image === null) return result('skipped', 'no-image');
  try {
    if (policy.problem) throw new PollerError('invalid-annotation', policy.problem);
    const reference = parseReference(image);
    if (reference.digest) return result('skipped', 'pinned');

    found = await pass.sources.find(reference, secrets, since, expected);
    tag = new TagComparison(found.lookup, state.digests, found.digest);
    // Learn the tag's content so that it can be saved. An error is ignored here, because the comparison gets the same
    // error if it needs that content.
    if (pass.options.write) await tag.learnTag().catch(() => undefined);

    const running = servesSpecImage ? await compare(serving) : null;
    const next = running && candidate?.ready ? await compare(candidate) : null;
    const mirror = found.mirror && (await tag.mirrorStatus(found.mirror));
    if (!running) return result('pending', servesSpecImage ? 'no-image-id' : 'no-pod', { mirror });
    return result(running.verdict, running.reason, { serving: running, candidate: next, mirror });
  } catch (thrown) {
    const error = asPollerError(thrown);
    return result('error', error.code, { error });
  }
}

function digestIn(imageID: string): ImageID {
  const id = parseImageID(imageID);
  if (id) return id;
  const message = `The imageID ${quoted(imageID)} holds no digest, so it can't be compared with the tag. Please report this as a bug, and name your container runtime.`;
  throw new PollerError('invalid-image-id', message);
}
