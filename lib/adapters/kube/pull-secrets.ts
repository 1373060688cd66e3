import * as z from 'zod';
import { hasCode } from '../../base/errors.ts';
import type { Reference } from '../../domain/image/reference.ts';
import type { Keychain } from '../registry/credential.ts';
import { type AuthFile, matchLikeContainers, matchLikeKubelet, parseDockerConfig } from '../registry/docker-config.ts';
import type { KubeApi } from './api.ts';
import { SECRETS } from './resources.ts';

const secret = z.object({ type: z.string().nullish(), data: z.record(z.string(), z.string()).nullish() });

const DATA_KEYS = new Map([
  ['kubernetes.io/dockerconfigjson', '.dockerconfigjson'],
  ['kubernetes.io/dockercfg', '.dockercfg'],
]);

/** Reads pull secrets. Each secret is read once in a pass. */
export class PullSecrets {
  readonly #api: KubeApi;
  readonly #secrets = new Map<string, Promise<AuthFile>>();

  constructor(api: KubeApi) {
    this.#api = api;
  }

  async keychain(namespace: string, names: string[], reference: Reference): Promise<Keychain> {
    const secrets = await Promise.all([...new Set(names)].map((name) => this.#cached(namespace, name)));
    const entries = secrets.flatMap((content) => content.entries);
    return {
      credentials: matchLikeKubelet(entries, reference),
      problems: secrets.flatMap((content) => content.problems),
    };
  }

  /**
   * Reads OpenShift's global pull secret, which all its nodes use. On other clusters, a missing secret is not reported.
   */
  async globalKeychain(reference: Reference, openShift: boolean): Promise<Keychain> {
    const { entries, problems } = await this.#cached('openshift-config', 'pull-secret');
    return { credentials: matchLikeContainers(entries, reference), problems: openShift ? problems : [] };
  }

  #cached(namespace: string, name: string): Promise<AuthFile> {
    const key = `${namespace}/${name}`;
    const content = this.#secrets.get(key) ?? this.#read(namespace, name);
    this.#secrets.set(key, content);
    content.catch(() => this.#secrets.delete(key));
    return content;
  }

  async #read(namespace: string, name: string): Promise<AuthFile> {
    const origin = `secret ${namespace}/${name}`;
    const unusable = (problem: string): AuthFile => ({ entries: [], problems: [problem] });
    if (!/^[a-z0-9][a-z0-9.-]*$/.test(name)) return unusable(`a pull secret in ${namespace} has an invalid name`);
    try {
      const found = await this.#api.get({ resource: SECRETS, namespace, name }, secret);
      if (!found) return unusable(`${origin} does not exist`);
      const key = DATA_KEYS.get(found.type ?? '');
      if (!key) return unusable(`${origin} is not of type kubernetes.io/dockerconfigjson`);
      const file = parseDockerConfig(Buffer.from(found.data?.[key] ?? '', 'base64'), origin, key === '.dockercfg');
      return file.entries.length + file.problems.length > 0 ? file : unusable(`${origin} holds no login`);
    } catch (error) {
      if (hasCode(error, 'forbidden')) return unusable(`${origin} can't be read without the right to get secrets`);
      throw error;
    }
  }
}
