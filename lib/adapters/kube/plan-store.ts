import * as z from 'zod';
import { readJson } from '../../base/json.ts';
import { PLAN_STATE_FORMAT, type PlanState, planStateSchema } from '../../domain/approval/state.ts';
import type { KubeApi } from './api.ts';
import { CONFIG_MAPS, type KubeAddress } from './resources.ts';
import { configMap, createInOwnNamespace } from './state-store.ts';

const PLANS_LABEL = 'catalog-poller/plans';
const PREFIX = 'plans.';
const DATA_KEY = 'state.json';

/** The state of one namespace's InstallPlans, as it was read. */
export interface StoredPlans {
  /** The operators' namespace. */
  namespace: string;
  uid: string;
  resourceVersion: string;
  state: PlanState | 'corrupt' | 'newer-format';
}

/** Stores one ConfigMap for each namespace whose InstallPlans need approval. Writes use compare-and-swap. */
export class PlanStore {
  readonly #api: KubeApi;
  readonly #stateNamespace: string;

  constructor(api: KubeApi, stateNamespace: string) {
    this.#api = api;
    this.#stateNamespace = stateNamespace;
  }

  async list(): Promise<StoredPlans[]> {
    const address = { resource: CONFIG_MAPS, namespace: this.#stateNamespace };
    return (await this.#api.list(address, configMap, { labelSelector: `${PLANS_LABEL}=true` })).map(decodePlans);
  }

  async get(namespace: string): Promise<StoredPlans | null> {
    const found = await this.#api.get(this.#address(namespace), configMap);
    return found && decodePlans(found);
  }

  /** Fails with `conflict` or `not-found` if the ConfigMap is no longer the one that was read. */
  async save(state: PlanState, previous: StoredPlans | null): Promise<StoredPlans> {
    const address = this.#address(state.namespace);
    const body = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: address.name, labels: { [PLANS_LABEL]: 'true' }, resourceVersion: previous?.resourceVersion },
      data: { [DATA_KEY]: JSON.stringify(state) },
    };
    const saving = previous
      ? this.#api.replace(address, body)
      : createInOwnNamespace(this.#api, this.#stateNamespace, body);
    return decodePlans(configMap.parse(await saving));
  }

  remove({ namespace, uid, resourceVersion }: StoredPlans): Promise<void> {
    return this.#api.delete(this.#address(namespace), { preconditions: { uid, resourceVersion } });
  }

  #address(namespace: string): KubeAddress {
    return { resource: CONFIG_MAPS, namespace: this.#stateNamespace, name: PREFIX + namespace };
  }
}

function decodePlans({ metadata: { name, uid, resourceVersion }, data }: z.infer<typeof configMap>): StoredPlans {
  const text = data?.[DATA_KEY] ?? '';
  const isNewer = (): boolean => (readJson(z.object({ format: z.number() }), text)?.format ?? 0) > PLAN_STATE_FORMAT;
  const state = readJson(planStateSchema, text) ?? (isNewer() ? 'newer-format' : 'corrupt');
  return { namespace: name.slice(PREFIX.length), uid, resourceVersion, state };
}
