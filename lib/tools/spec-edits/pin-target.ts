import * as z from 'zod';
import { readView } from '../../adapters/kube/catalogs.ts';
import { Nodes } from '../../adapters/kube/nodes.ts';
import type { Found, ImageSources } from '../../adapters/registry/image-sources.ts';
import type { ImageLookup } from '../../adapters/registry/lookups.ts';
import { hasCode, messageOf, PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import type { Aim } from '../../domain/diagnosis/commands.ts';
import { contentByAlias } from '../../domain/drift/verdict.ts';
import { configsBehind, type ImageContent, imagesFor, type Platform } from '../../domain/image/content.ts';
import { type ImageID, isDigest, parseImageID } from '../../domain/image/digest.ts';
import { parseReference } from '../../domain/image/reference.ts';
import { type AnyCatalog, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { resolvedImageOf } from '../../domain/olm/cluster-catalog.ts';
import { pinInEffect } from '../../domain/olm/pin.ts';
import { stateNamespaceOf } from '../../domain/policy/policy.ts';
import { failedRecordOf } from '../../domain/state/backoff.ts';
import { contentsOf } from '../../domain/state/digests.ts';
import type { CatalogState } from '../../domain/state/state.ts';
import { type CommandSite, readState } from '../../reconcile/catalog-state.ts';
import { APPROVED, commandAbout, type EditableCatalog, imageToEdit, lockToEdit, refusal } from './edit.ts';
import type { PinTarget } from './pin.ts';
import { digestsHolding, earlierImages } from './pin-choices.ts';

export interface PinSite extends CommandSite {
  sources: ImageSources;
  aim: Aim;
}

/** Turns `--to` (absent, `previous` or a digest) into a manifest digest that the catalog's node can pull. */
export async function findPinTarget(
  site: PinSite,
  catalog: EditableCatalog,
  to: string | undefined,
): Promise<PinTarget> {
  const reference = parseReference(imageToEdit(catalog));
  const pin = pinInEffect(catalog);
  const lock = lockToEdit(catalog);
  // Without --to, pin the digest that catalogd serves. That differs from the spec's digest if catalogd fails to unpack
  // the latter.
  const resolved = isClusterCatalog(catalog) ? parseImageID(resolvedImageOf(catalog) ?? '')?.digest : undefined;
  if (reference.digest && (to ?? resolved ?? reference.digest) === reference.digest) {
    const warnings = lock ? (await checkRollback(site, catalog, reference.digest, [])).warning : [];
    return { digest: reference.digest, ran: pin?.ran ?? null, warnings };
  }

  const { serving, secrets } = await readView(site.api, catalog);
  const v1 = isClusterCatalog(catalog);
  const running = parseImageID(serving?.imageID ?? '');
  const { platform, aliases } = await new Nodes(site.api).of(serving?.pod);
  const { tag } = lock?.follow ?? (pin ? parseReference(pin.original) : reference);
  const find = (digest: string | null): Promise<Found> => site.sources.find({ ...reference, tag, digest }, secrets);
  const warnings =
    platform || v1 ? [] : ["The node's platform can't be read, so the image was not checked against it."];

  if (to !== undefined && to !== 'previous') {
    const content = await firstPullable([to], find, platform);
    const { digest } = content;
    const target = { digest, ran: pin?.ran ?? running?.digest ?? null, warnings };
    if (!lock) return target;
    const { state, warning } = await checkRollback(site, catalog, digest, configsBehind(digest, [content], platform));
    const leavesApproved = await runsApproved(catalog, contentsOf(state?.digests ?? []), find, platform);
    return { ...target, warnings: [...warnings, ...warning], leavesApproved };
  }

  const state = await readState(site, catalog).catch((error: unknown) => {
    // Without --to, the state is only an aid in finding the running content, so go on if it can't be read.
    if (to || !hasCode(error, 'forbidden', 'unreadable')) throw error;
    return null;
  });
  // The tag is only one more way to find the content, so ignore a failed lookup. The chosen digest is still checked in
  // full.
  const tagged = tag ? await find(null).catch(() => null) : null;
  const known = contentsOf(state?.digests ?? []);
  const learn = async (id: ImageID): Promise<void> => {
    const content = await tagged?.lookup.content(id).catch(() => null);
    if (content) known.push(content);
  };
  if (tagged) await learn({ digest: tagged.digest, bare: false });
  const explain = async (id: ImageID): Promise<void> => {
    if (configsBehind(id.digest, known, platform).length === 0) await learn(id);
    if (configsBehind(id.digest, known, platform).length > 0 || !platform) return;
    const others = aliases.find((group) => group.includes(id.digest)) ?? [];
    for (const digest of others) await learn({ digest, bare: false });
    const content = contentByAlias(id.digest, others, platform, known);
    if (content) known.push(content);
  };
  if (running) await explain(running);

  // A pod that can't pull its image has no imageID. `--to previous` then counts back from the tag's digest.
  const ran = pin?.ran ?? running?.digest ?? tagged?.digest ?? null;
  let wanted = to ? undefined : running;
  const skipped = new Set<string>();
  if (to && state && ran) {
    for (const id of earlierImages(state, ran, known, platform)) {
      await explain(id);
      const rollback = rollbackOf(state, id.digest, configsBehind(id.digest, known, platform));
      if (!rollback) {
        wanted = id;
        break;
      }
      skipped.add(`Skipped ${rollback.digest}, which was rolled back: ${rollback.cause}.`);
    }
  }
  warnings.push(...skipped);
  const goBack = commandAbout(site.aim, catalog, 'pin', '--to', 'previous');
  if (!wanted) {
    throw refusal(
      to
        ? [
            ...skipped,
            `The state in namespace ${stateNamespaceOf(catalog, site.governance)} records no ${skipped.size > 0 ? 'other ' : ''}earlier image. Name one with --to DIGEST.`,
          ].join(' ')
        : `${v1 ? 'catalogd has unpacked no image for the catalog' : 'No pod of the catalog reports an image'}, so there is nothing to freeze. Name an image with \`pin --to DIGEST\`, or go back with: ${goBack}`,
    );
  }
  // catalogd reports the exact manifest that it pulled, so try that digest first.
  const digests = new Set([...(v1 ? [wanted.digest] : []), ...digestsHolding(wanted, known, platform)]);
  const content = await firstPullable([...digests], find, platform);
  if (!to && serving?.pod && !serving.ready)
    warnings.push(`The catalog's pod is not Ready. To go back to the earlier image instead, run: ${goBack}`);
  const isPart = known.some(
    ({ images }) => images.length > 1 && images.some(({ manifest }) => manifest === content.digest),
  );
  if (isPart && !(v1 && content.digest === wanted.digest)) {
    warnings.push("The image's index is gone from the registry, so this digest runs on one platform only.");
  }
  const leavesApproved = lock !== null && (await runsApproved(catalog, known, find, platform));
  return { digest: content.digest, ran, warnings, leavesApproved };
}

/**
 * Returns a warning if the digest was rolled back before, or if the state can't be read. Neither stops the pin, because
 * the user chose this digest.
 */
async function checkRollback(
  site: PinSite,
  catalog: AnyCatalog,
  digest: string,
  configs: string[],
): Promise<{ state: CatalogState | null; warning: string[] }> {
  try {
    const state = await readState(site, catalog);
    const rollback = state && rollbackOf(state, digest, configs);
    const warning = rollback
      ? [
          `The content of ${digest} was rolled back: ${rollback.cause}. If that content fails again, the poller does not roll back, because the catalog is pinned.`,
        ]
      : [];
    return { state, warning };
  } catch (error) {
    if (!(error instanceof PollerError)) throw error;
    return { state: null, warning: [`Could not check whether ${digest} has failed here before: ${error.message}`] };
  }
}

/**
 * Whether the catalog's approval covers the digest in its spec. An approval covers every digest that has the same
 * content.
 */
async function runsApproved(
  catalog: EditableCatalog,
  known: ImageContent[],
  find: (digest: string) => Promise<Found>,
  platform: Platform | null,
): Promise<boolean> {
  const approved = catalog.metadata.annotations[APPROVED]?.trim();
  const current = parseReference(imageToEdit(catalog)).digest;
  if (!approved || !isDigest(approved) || !current) return false;
  if (approved === current) return true;
  const behind = async (digest: string): Promise<string[]> => {
    const configs = configsBehind(digest, known, platform);
    if (configs.length > 0) return configs;
    const content = await find(digest)
      .then(({ lookup }) => lookup.content({ digest, bare: false }))
      .catch(() => null);
    return configsBehind(digest, content ? [content] : [], platform);
  };
  const running = await behind(current);
  return (await behind(approved)).some((config) => running.includes(config));
}

function rollbackOf(
  { digests }: CatalogState,
  digest: string,
  configs: string[],
): { digest: string; cause: string } | null {
  const record = failedRecordOf(digests, { digest, configs });
  return record?.failed?.code === 'rolled-back' ? { digest: record.digest, cause: record.failed.cause } : null;
}

async function firstPullable(
  digests: string[],
  find: (digest: string) => Promise<Found>,
  platform: Platform | null,
): Promise<ImageContent> {
  let absence: string | undefined;
  for (const digest of digests) {
    try {
      return await checkPullable((await find(digest)).lookup, digest, platform);
    } catch (error) {
      if (!(error instanceof PollerError)) throw error;
      if (!hasCode(error, 'not-found', 'no-platform')) {
        throw refusal(`Could not check that ${digest} can be pulled: ${messageOf(error)}`);
      }
      absence ??= error.message;
    }
  }
  const why = absence ?? 'No manifest is known for that content.';
  throw refusal(`The image can't be pulled. ${why} Push the image again, or name another with \`pin --to DIGEST\`.`);
}

const imageConfig = z.object({ os: z.string().nullish(), architecture: z.string().nullish() });

/**
 * Fetches the manifests and the config that a node would need for this digest. The errors `not-found` and `no-platform`
 * prove that the image can't be pulled. Any other error means that we could not tell.
 */
async function checkPullable(lookup: ImageLookup, digest: string, platform: Platform | null): Promise<ImageContent> {
  const subject = `${lookup.repository.name}@${digest}`;
  const missing = (what: string): PollerError => new PollerError('not-found', `The registry lacks ${what}.`);
  const content = await lookup.content({ digest, bare: false });
  if (!content) throw missing(subject);
  const images = imagesFor(content, platform);
  if (content.partial && (images.length === 0 || platform === null)) throw missing(`a manifest that ${subject} lists`);
  const wrongPlatform = new PollerError('no-platform', `${subject} has no image for ${platform ?? 'any node'}.`);
  if (images.length === 0) throw wrongPlatform;

  for (const image of images) {
    if (!image.config) continue;
    const bytes = await lookup.repository.smallBlob(image.config);
    if (!bytes) throw missing(`the config of ${subject}`);
    // An image that is not part of an index states its platform only in its config.
    const { os, architecture } = readJson(imageConfig, bytes) ?? {};
    if (platform && !image.platform && os && architecture && `${os}/${architecture}` !== platform) throw wrongPlatform;
  }
  return content;
}
