import * as z from 'zod';
import { hasCode } from '../../base/errors.ts';
import type { Platform } from '../../domain/image/content.ts';
import { parseImageID } from '../../domain/image/digest.ts';
import type { Pod } from '../../domain/olm/pod.ts';
import type { KubeApi } from './api.ts';
import { NODES } from './resources.ts';

const node = z.object({
  status: z
    .object({
      nodeInfo: z.object({ operatingSystem: z.string(), architecture: z.string() }).nullish(),
      images: z.array(z.object({ names: z.array(z.string()).nullish() })).nullish(),
    })
    .nullish(),
});

export interface NodeFacts {
  platform: Platform | null;
  /** Each group holds the digests that the node's container runtime knows as one image. */
  aliases: string[][];
}

/** Reads each node once. Nodes are cluster-scoped, so an account that is limited to a namespace gets no node facts. */
export class Nodes {
  readonly #api: KubeApi;
  readonly #facts = new Map<string, Promise<NodeFacts>>();

  constructor(api: KubeApi) {
    this.#api = api;
  }

  async of(pod: Pod | null | undefined): Promise<NodeFacts> {
    if (!pod) return { platform: null, aliases: [] };
    const { spec } = pod;
    const name = spec.nodeName ?? '';
    const pending = this.#facts.get(name) ?? this.#read(name);
    this.#facts.set(name, pending);
    const facts = await pending;
    const architecture = spec.nodeSelector?.['kubernetes.io/arch'];
    const selected = architecture ? `${spec.nodeSelector?.['kubernetes.io/os'] ?? 'linux'}/${architecture}` : null;
    return { ...facts, platform: facts.platform ?? selected };
  }

  async #read(name: string): Promise<NodeFacts> {
    const { allowed } = this.#api.connection;
    try {
      const status = name ? (await this.#api.get({ resource: NODES, name }, node))?.status : null;
      if (name) allowed.add('nodes');
      const info = status?.nodeInfo;
      return {
        platform: info?.architecture ? `${info.operatingSystem}/${info.architecture}` : null,
        aliases: (status?.images ?? []).map(({ names }) =>
          (names ?? []).flatMap((alias) => parseImageID(alias)?.digest ?? []),
        ),
      };
    } catch (error) {
      // Go on without the node only if this account has never been allowed to read nodes. When the platform is unknown,
      // another platform's image can be mistaken for the one that the node runs.
      if (hasCode(error, 'forbidden') && !allowed.has('nodes')) return { platform: null, aliases: [] };
      this.#facts.delete(name);
      throw error;
    }
  }
}
