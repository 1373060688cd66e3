import { configuredAnnotations } from '../../../lib/adapters/config/controls.ts';
import { KubeApi } from '../../../lib/adapters/kube/api.ts';
import { Connection } from '../../../lib/adapters/kube/connection.ts';
import { tokenKubeconfig } from '../../../lib/adapters/kube/kubeconfig.ts';
import { registries } from '../../../lib/adapters/registry/registries.ts';
import { createTransport } from '../../../lib/adapters/registry/transport.ts';
import { runPass } from '../../../lib/reconcile/pass.ts';
import { MINUTE } from './controls.ts';
import { STATE_NAMESPACE } from './objects.ts';

export const CANDIDATE_DEADLINE = 15 * MINUTE;

/** One daemon with the team's config, and the product's own clients and timeouts. `report` gets each record and the poller. */
export function startPoller({ cluster, clock, config }, name, report) {
  const life = new AbortController();
  const kubeconfig = tokenKubeconfig({ server: cluster.url, token: cluster.addUser(name) });
  const transportFor = (network) => {
    const transport = createTransport(undefined, network);
    return (request) => transport({ ...request, headers: { ...request.headers, From: name } });
  };
  const connection = new Connection(() => kubeconfig, clock);
  const openRegistries = registries(clock, transportFor);

  const poller = {
    name,
    /** Its config file, as it was when the pass began. */
    config: undefined,
    /** The requests of this pass whose outcome it has learnt, in that order. `answer` is null if none came. */
    heard: [],
    isDead: () => life.signal.aborted,
    kill: () => life.abort(),
    async pass(waitMs) {
      const settings = { ...config };
      Object.assign(poller, { config: settings, heard: [] });
      // As in the hosts, the end of a pass ends what it left running.
      const over = new AbortController();
      const end = () => over.abort();
      life.signal.addEventListener('abort', end);
      const adapters = {
        cluster: 'simulated',
        api: new KubeApi(connection, clock, { signal: over.signal }),
        openRepository: openRegistries(over.signal),
        clock,
        report: (record) => report(record, poller),
      };
      await runPass(adapters, {
        write: true,
        trigger: 'test',
        scope: { namespaces: [] },
        maxMode: 'roll',
        annotationsFor: (namespace, catalog) => configuredAnnotations(settings, namespace, catalog, () => []),
        replacesControls: true,
        stateNamespace: STATE_NAMESPACE,
        evidence: { namespaces: [], soakMs: 0, checksFor: () => [], ownsChecks: false },
        waitUntil: clock.now() + waitMs,
        candidateDeadlineMs: CANDIDATE_DEADLINE,
      });
      life.signal.removeEventListener('abort', end);
      end();
    },
  };
  return poller;
}
