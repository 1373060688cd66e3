import { readView } from '../../adapters/kube/catalogs.ts';
import { ServedStore, servedName } from '../../adapters/kube/served-store.ts';
import type { ImageSources } from '../../adapters/registry/image-sources.ts';
import { asPollerError, hasCode, messageOf, PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import { isDigest } from '../../domain/image/digest.ts';
import { parseReference, type Reference, repositoryName } from '../../domain/image/reference.ts';
import { type AnyCatalog, identityOf, imageOf } from '../../domain/olm/catalog.ts';
import type { Lock } from '../../domain/olm/lock.ts';
import { lockAdvice } from '../../domain/olm/lock-advice.ts';
import { stateNamespaceOf } from '../../domain/policy/policy.ts';
import { type CommandSite, readState } from '../../reconcile/catalog-state.ts';

export interface ApprovalSite extends CommandSite {
  sources: ImageSources;
  /** The name that a printed command needs after `--cluster`, if it needs one. */
  namedCluster?: string | undefined;
}

const refusal = (code: string, why: string): PollerError =>
  new PollerError(code, `Nothing was approved, because ${why}`);

/**
 * Returns the whole digest that the person means to approve, and throws if the catalog can't be rolled to it.
 * `tagDigest` is null if the tag's digest is unknown.
 */
export async function digestToApprove(
  site: ApprovalSite,
  catalog: AnyCatalog,
  lock: Lock | null,
  given: string | undefined,
): Promise<{ digest: string; tagDigest: string | null }> {
  const tag = lock?.follow ?? tagOf(catalog, site.namedCluster);
  const { secrets } = await readView(site.api, catalog);
  const find = (reference: Reference): Promise<string | PollerError> =>
    site.sources.find(reference, secrets).then(({ digest }) => digest, asPollerError);
  const tagged = await find(tag);
  const tagDigest = typeof tagged === 'string' ? tagged : null;
  const known = async (): Promise<(string | null)[]> => [
    tagDigest,
    lock?.digest ?? null,
    ...(await recorded(site, catalog)),
  ];
  const named = given === undefined ? undefined : await resolve(given, tag, find, known);
  const meant = named ?? (await lastHeld(site, catalog)) ?? tagDigest;
  if (!meant || (!lock && !tagDigest)) {
    throw refusal(
      'unchecked',
      `${lock ? 'you named no digest, and ' : ''}the tag has no known digest. ${messageOf(tagged)}`,
    );
  }
  if (!lock) {
    if (tagDigest === meant) return { digest: tagDigest, tagDigest };
    const advice = lockAdvice(catalog, { cluster: site.namedCluster });
    throw refusal(
      'tag-moved',
      `the tag points at ${tagDigest} and not ${meant}. Review the tag's digest with the command \`diff\`, and then approve that digest. Only a locked catalog can take a digest that its tag has left.${advice ? ` To lock this catalog, ${advice}` : ''}`,
    );
  }

  const found = await find({ ...tag, tag: null, digest: meant });
  if (typeof found === 'string') return { digest: meant, tagDigest };
  throw hasCode(found, 'not-found')
    ? refusal('not-found', `the digest can't be pulled. ${found.message} Push that image again, or name another.`)
    : refusal('unchecked', `the registry could not be asked for ${meant}. ${messageOf(found)}`);
}

function tagOf(catalog: AnyCatalog, cluster: string | undefined): Reference {
  const image = imageOf(catalog);
  if (image === null) throw refusal('no-image', 'the catalog is not served from an image.');
  const reference = parseReference(image);
  if (!reference.digest) return reference;
  const advice = lockAdvice(catalog, { cluster });
  throw refusal(
    'pinned',
    `the catalog names a digest and follows no tag. Unpin the catalog${advice ? `, or ${advice}` : '.'}`,
  );
}

/**
 * Returns the digest that was last reported as waiting. A person who names no digest means that one, and not whatever
 * was pushed since.
 */
async function lastHeld(site: ApprovalSite, catalog: AnyCatalog): Promise<string | undefined> {
  try {
    const episode = (await readState(site, catalog)).openEpisode;
    return episode?.impact?.digest ?? episode?.registryDigest;
  } catch (error) {
    throw refusal(
      'unchecked',
      `the state that records the waiting digest can't be read. To approve without the state, name the digest. ${messageOf(error)}`,
    );
  }
}

/**
 * Lists the digests in the catalog's state and history, to match a prefix against, because a registry can't be searched
 * by prefix. A user who may not read these records can still give the whole digest.
 */
async function recorded(site: ApprovalSite, catalog: AnyCatalog): Promise<string[]> {
  const [state, served] = await Promise.all([
    readState(site, catalog).catch(() => null),
    new ServedStore(site.api, stateNamespaceOf(catalog, site.governance))
      .get(servedName(identityOf(catalog)))
      .catch(() => null),
  ]);
  const lists = [state?.digests, served?.record?.stretches];
  return lists.flatMap((list) => list?.map(({ digest }) => digest) ?? []);
}

/** Whether the text may be the first digits of a digest. A tag may look like that too. */
export function looksLikePrefix(text: string): boolean {
  return /^(sha256:)?[a-f0-9]{12,64}$/.test(text);
}

/** Turns a digest, its first digits or a tag of the catalog's repository into a whole digest. */
async function resolve(
  given: string,
  followed: Reference,
  find: (reference: Reference) => Promise<string | PollerError>,
  known: () => Promise<(string | null)[]>,
): Promise<string> {
  const prefix = given.includes(':') ? given : `sha256:${given}`;
  if (isDigest(prefix)) return prefix;
  const matches = looksLikePrefix(given)
    ? [...new Set(await known())].filter((digest) => digest?.startsWith(prefix))
    : [];
  const [digest, other] = matches;
  if (other) throw refusal('usage', `${prefix} could be ${matches.join(' or ')}. Give more digits.`);
  if (digest) return digest;

  const repository = repositoryName(followed);
  const unknownPrefix = `no digest that is known for this catalog starts with ${prefix}. Give the whole digest.`;
  if (given.startsWith('sha256:')) throw refusal('not-found', unknownPrefix);
  const reference = parseReference(given.includes('/') ? given : `${repository}:${given}`);
  if (repositoryName(reference) !== repository)
    throw refusal('usage', `the catalog's image is in ${repository}. Name a tag or a digest of that repository.`);
  const found = reference.digest ?? (await find(reference));
  if (typeof found === 'string') return found;
  if (!hasCode(found, 'not-found'))
    throw refusal('unchecked', `the registry could not be asked for that tag. ${messageOf(found)}`);
  throw refusal(
    'not-found',
    looksLikePrefix(given) ? unknownPrefix : `${repository} has no tag ${quoted(reference.tag ?? '')}.`,
  );
}
