import {
  BatchGetImageCommand,
  DescribeImagesCommand,
  DescribePullThroughCacheRulesCommand,
  ECRClient,
  GetAuthorizationTokenCommand,
} from '@aws-sdk/client-ecr';
import { Expiring } from '../../base/cache.ts';
import type { Clock } from '../../base/clock.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { HOUR, MINUTE } from '../../base/time.ts';
import { algorithmOf, digestOf, isDigest } from '../../domain/image/digest.ts';
import type { Credential } from '../registry/credential.ts';
import { LIMITS } from '../registry/limits.ts';
import { digestedBytes, MANIFEST_TYPES } from '../registry/manifest.ts';
import type { EcrHost } from './ecr-host.ts';
import { awsFailure } from './failure.ts';

export interface EcrTarget extends EcrHost {
  repository: string;
  signal: AbortSignal | undefined;
}

const TOKEN_MARGIN = 5 * MINUTE;
const RULES_LIFETIME = 15 * MINUTE;

/** Calls ECR's own API with this process's AWS identity. One instance lives as long as the process. */
export class EcrApi {
  readonly #clock: Clock;
  readonly #clients = new Map<string, ECRClient>();
  readonly #tokens: Expiring<Credential>;
  readonly #cachePrefixes: Expiring<string[]>;
  readonly #manifests: Expiring<Buffer | null>;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#tokens = new Expiring(clock);
    this.#cachePrefixes = new Expiring(clock);
    this.#manifests = new Expiring(clock);
  }

  /**
   * Returns the digest of a tag. ECR doesn't record this call as a pull, as it does a manifest read, so polling doesn't
   * keep an image from expiring under a lifecycle rule.
   */
  async digestOfTag(target: EcrTarget, tag: string): Promise<string> {
    const subject = `${describe(target)}, tag ${tag}`;
    const command = new DescribeImagesCommand({ ...addressOf(target), imageIds: [{ imageTag: tag }] });
    const { imageDetails } = await this.#call(target, `find ${subject}`, 'DescribeImages', (client, options) =>
      client.send(command, options),
    );
    const { imageDigest: digest, imageStatus } = imageDetails?.[0] ?? {};
    // ECR still describes an archived image, but a node that pulls the image gets "not found".
    if (imageStatus === 'ARCHIVED' || imageStatus === 'ACTIVATING') {
      const why =
        imageStatus === 'ARCHIVED'
          ? 'the image is archived. Push it again, or restore it with the update-image-storage-class command of the AWS CLI'
          : 'the image is being restored from the archive. The next check tries again';
      throw new PollerError('not-found', `No node can pull ${subject}, because ${why}.`);
    }
    if (digest && isDigest(digest)) return digest;
    throw new PollerError('bad-response', `ECR gave no digest for ${subject}. The next check tries again.`);
  }

  /** Reads a manifest. ECR counts this as a pull, so the bytes are cached here for hosts that save no state. */
  manifest(target: EcrTarget, digest: string): Promise<Buffer | null> {
    const subject = `${digest} in ${describe(target)}`;
    return this.#manifests.get(subject, async () => {
      const command = new BatchGetImageCommand({
        ...addressOf(target),
        imageIds: [{ imageDigest: digest }],
        acceptedMediaTypes: MANIFEST_TYPES,
      });
      const { images, failures } = await this.#call(target, `read ${subject}`, 'BatchGetImage', (client, options) =>
        client.send(command, options),
      );
      const text = images?.[0]?.imageManifest;
      const failure = failures?.[0]?.failureCode ?? 'nothing';
      // Treat an archived image as missing. Old images are often archived, and that must not block the roll to a new
      // one.
      if (!text && (failure === 'ImageNotFound' || failure === 'ImageInaccessible')) return { value: null, until: 0 };
      if (!text) {
        const message = `ECR answered ${failure} for ${subject}. If this continues, check the image in ECR.`;
        throw new PollerError(failure === 'UpstreamTooManyRequests' ? 'rate-limited' : 'unreachable', message);
      }
      const value = digestedBytes(Buffer.from(text));
      if (digestOf(value, algorithmOf(digest)) === digest) return { value, until: this.#clock.now() + 24 * HOUR };
      throw new PollerError('digest-mismatch', `ECR sent bytes that don't match ${subject}. Push the image again.`);
    });
  }

  /**
   * Whether the repository is a pull-through cache. Also returns false if the poller may not list the cache rules,
   * which is usual for another account's registry.
   */
  async isPullThroughCache(target: EcrTarget): Promise<boolean> {
    const prefixes = await this.#cachePrefixes.get(`${target.account} ${target.region}`, async () => ({
      value: await this.#listCachePrefixes(target).catch((error: unknown) => {
        if (hasCode(error, 'unauthorized')) return [];
        throw error;
      }),
      until: this.#clock.now() + RULES_LIFETIME,
    }));
    return prefixes.some((prefix) => prefix === 'ROOT' || target.repository.startsWith(`${prefix}/`));
  }

  /** Returns a login for the registry's /v2/ API. The same login works for every account in a region. */
  credential(target: EcrTarget): Promise<Credential> {
    return this.#tokens.get(target.region, async () => {
      const answer = await this.#call(
        target,
        `log in to ECR in ${target.region}`,
        'GetAuthorizationToken',
        (client, options) => client.send(new GetAuthorizationTokenCommand({}), options),
      );
      const { authorizationToken = '', expiresAt } = answer.authorizationData?.[0] ?? {};
      const [username = '', ...password] = Buffer.from(authorizationToken, 'base64').toString().split(':');
      return {
        value: { username, password: password.join(':'), origin: "the poller's AWS identity" },
        until: (expiresAt?.getTime() ?? 0) - TOKEN_MARGIN,
      };
    });
  }

  forgetCredential(target: EcrTarget): void {
    this.#tokens.forget(target.region);
  }

  async #listCachePrefixes(target: EcrTarget): Promise<string[]> {
    const doing = `list the pull-through cache rules of ${target.account} in ${target.region}`;
    const prefixes: string[] = [];
    let nextToken: string | undefined;
    do {
      const command = new DescribePullThroughCacheRulesCommand({ registryId: target.account, nextToken });
      const page = await this.#call(target, doing, 'DescribePullThroughCacheRules', (client, options) =>
        client.send(command, options),
      );
      prefixes.push(...(page.pullThroughCacheRules ?? []).flatMap((rule) => rule.ecrRepositoryPrefix ?? []));
      nextToken = page.nextToken;
    } while (nextToken);
    return prefixes;
  }

  async #call<T>(
    { region, fips, dualStack, signal }: EcrTarget,
    doing: string,
    action: string,
    send: (client: ECRClient, options: { abortSignal: AbortSignal }) => Promise<T>,
  ): Promise<T> {
    const key = `${region} ${fips} ${dualStack}`;
    const client =
      this.#clients.get(key) ??
      new ECRClient({
        region,
        ...(fips && { useFipsEndpoint: true }),
        ...(dualStack && { useDualstackEndpoint: true }),
      });
    this.#clients.set(key, client);
    const timeout = AbortSignal.timeout(LIMITS.requestMs);
    try {
      return await send(client, { abortSignal: signal ? AbortSignal.any([timeout, signal]) : timeout });
    } catch (error) {
      throw awsFailure(error, doing, `ecr:${action}`);
    }
  }
}

function addressOf({ account, repository }: EcrTarget): { registryId: string; repositoryName: string } {
  return { registryId: account, repositoryName: repository };
}

function describe({ account, region, repository }: EcrTarget): string {
  return `the ECR repository ${repository} of ${account} in ${region}`;
}
