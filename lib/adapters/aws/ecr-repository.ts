import type { Clock } from '../../base/clock.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { capitalised } from '../../base/text.ts';
import { digestOf } from '../../domain/image/digest.ts';
import { type Reference, repositoryName } from '../../domain/image/reference.ts';
import type { RegistryClient } from '../registry/client.ts';
import type { Keychain } from '../registry/credential.ts';
import { digestedBytes, MANIFEST_TYPES } from '../registry/manifest.ts';
import { ociRepository, type Repository } from '../registry/repository.ts';
import { statusError } from '../registry/status-error.ts';
import { EcrApi, type EcrTarget } from './ecr-api.ts';
import type { EcrHost } from './ecr-host.ts';

export type OpenEcr = (
  client: RegistryClient,
  host: EcrHost,
  reference: Reference,
  keychain: Keychain,
  signal?: AbortSignal,
) => Repository;

/**
 * Opens repositories in private ECR. The poller's AWS identity is tried first, because its polls don't count as pulls
 * and an ECR pull secret expires after 12 hours. The pod's pull secrets are used if that identity is missing, is
 * refused, or can't reach ECR's API.
 */
export function ecrRepositories(clock: Clock): OpenEcr {
  const api = new EcrApi(clock);
  return (client, host, reference, keychain, signal) => {
    const own = underOwnIdentity(api, client, { ...host, repository: reference.repository, signal }, reference);
    let failure: PollerError | undefined;

    const ask = async <T>(question: (repository: Repository) => Promise<T>): Promise<T> => {
      try {
        if (!failure) return await question(own);
      } catch (error) {
        if (!hasCode(error, 'unauthorized', 'unreachable')) throw error;
        if (keychain.credentials.length === 0) throw withProblems(error, keychain);
        failure = error;
      }
      const problems = [...keychain.problems, failure.message.replace(/\.$/, '')];
      return question(ociRepository(client, reference, { ...keychain, problems }, signal));
    };
    return {
      name: own.name,
      digestOfTag: (tag) => ask((repository) => repository.digestOfTag(tag)),
      manifest: (digest) => ask((repository) => repository.manifest(digest)),
      smallBlob: (digest) => ask((repository) => repository.smallBlob(digest)),
      referrers: (digest) => ask((repository) => repository.referrers(digest)),
      blob: (digest) => ask((repository) => repository.blob(digest)),
    };
  };
}

function withProblems(error: PollerError, { problems }: Keychain): PollerError {
  if (error.code !== 'unauthorized') return error;
  const others = problems.map((problem) => ` ${capitalised(problem)}.`).join('');
  return new PollerError(error.code, `${error.message} Or name a pull secret in spec.secrets.${others}`);
}

function underOwnIdentity(api: EcrApi, client: RegistryClient, target: EcrTarget, reference: Reference): Repository {
  const { signal } = target;
  const loggedIn = async <T>(use: (keychain: Keychain) => Promise<T>): Promise<T> => {
    const credential = await api.credential(target);
    try {
      return await use({ credentials: [credential], problems: [] });
    } catch (error) {
      if (!hasCode(error, 'unauthorized')) throw error;
      api.forgetCredential(target);
      throw new PollerError(
        'unauthorized',
        `Can't pull from ${repositoryName(reference)} as ${credential.origin}. Check the rights to ecr:BatchGetImage and ecr:GetDownloadUrlForLayer.`,
      );
    }
  };

  // A pull-through cache refreshes a tag only when the tag is pulled, so this function really fetches the manifest.
  const pull = (tag: string): Promise<string> =>
    loggedIn(async (keychain) => {
      const accept = MANIFEST_TYPES.join(', ');
      const answer = await client.call({
        reference,
        keychain,
        method: 'GET',
        path: `manifests/${tag}`,
        accept,
        signal,
      });
      if (answer.status !== 200) throw statusError(answer, `${reference.repository}:${tag}`);
      return digestOf(digestedBytes(answer.body));
    });

  return {
    name: repositoryName(reference),
    digestOfTag: async (tag) => ((await api.isPullThroughCache(target)) ? pull(tag) : api.digestOfTag(target, tag)),
    manifest: (digest) => api.manifest(target, digest),
    smallBlob: (digest) => loggedIn((keychain) => ociRepository(client, reference, keychain, signal).smallBlob(digest)),
    referrers: (digest) => loggedIn((keychain) => ociRepository(client, reference, keychain, signal).referrers(digest)),
    blob: (digest) => loggedIn((keychain) => ociRepository(client, reference, keychain, signal).blob(digest)),
  };
}
