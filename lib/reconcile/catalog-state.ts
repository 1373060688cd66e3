import type { KubeApi } from '../adapters/kube/api.ts';
import { StateStore } from '../adapters/kube/state-store.ts';
import { PollerError } from '../base/errors.ts';
import { type AnyCatalog, identityOf } from '../domain/olm/catalog.ts';
import { type Governance, type Policy, policyInForce, stateNamespaceOf } from '../domain/policy/policy.ts';
import { type CatalogState, stateFor } from '../domain/state/state.ts';

// Reads one catalog's state and policy, for a command that runs no pass.

export interface CommandSite {
  api: KubeApi;
  governance: Governance & { stateNamespace: string };
}

export async function readState({ api, governance }: CommandSite, catalog: AnyCatalog): Promise<CatalogState> {
  const stored = await new StateStore(api, stateNamespaceOf(catalog, governance)).get(identityOf(catalog));
  if (!stored || stored.state) return stateFor(identityOf(catalog), stored?.state);
  throw new PollerError(
    'unreadable',
    `The state in the ConfigMap ${stored.name} is corrupt, or a newer release of catalog-poller wrote it.`,
  );
}

export interface PolicyReading {
  /** Returns the policy in force for the catalog, or for a changed copy of the catalog. */
  of(catalog: AnyCatalog): Policy;
  /** Null if the state could not be read. */
  state: CatalogState | null;
  /** Why the state could not be read, as a sentence. The policy then lacks the controls that only the state records. */
  unread: string | null;
}

export async function readPolicy(site: CommandSite, catalog: AnyCatalog, now: number): Promise<PolicyReading> {
  const { state, unread } = await readState(site, catalog).then(
    (state) => ({ state, unread: null }),
    (error: unknown) => {
      if (!(error instanceof PollerError)) throw error;
      return { state: null, unread: error.message };
    },
  );
  return { state, unread, of: (changed) => policyInForce(changed, site.governance, state, now) };
}
