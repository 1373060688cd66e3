import { KubeApi } from '../../lib/adapters/kube/api.ts';
import { Connection } from '../../lib/adapters/kube/connection.ts';
import { parseKubeconfig } from '../../lib/adapters/kube/kubeconfig.ts';
import { registries } from '../../lib/adapters/registry/registries.ts';
import { createTransport } from '../../lib/adapters/registry/transport.ts';
import { startEmbedded } from '../../lib/demo/embedded.ts';
import { runPass } from '../../lib/reconcile/pass.ts';

/** The embedded registry and cluster on a virtual clock: sleeping moves time on and runs the controllers. */
export async function startWorld(options = {}) {
  let now = Date.parse('2030-01-01T00:00:00Z');
  const clock = {
    now: () => now,
    async sleep(ms) {
      now += ms;
      await embedded.cluster.tick();
    },
  };
  const embedded = await startEmbedded({ ...options, clock });
  const log = [];

  /** One poller process's connections. */
  function adapters({ token = embedded.cluster.token, timeoutMs, signal } = {}) {
    const config = parseKubeconfig(embedded.kubeconfigText.replace(embedded.cluster.token, token), 'embedded');
    return {
      cluster: 'embedded',
      api: new KubeApi(new Connection(() => config, clock), clock, { timeoutMs, signal }),
      openRepository: registries(clock, (network) => createTransport(timeoutMs, network))(signal),
      clock,
      report: (record) => log.push(record),
    };
  }
  const admin = adapters();

  return {
    ...embedded,
    clock,
    log,
    adapters,
    /** Moves time on, and lets the cluster come to rest. */
    async advance(ms = 0) {
      now += ms;
      await embedded.cluster.settle();
    },
    /** One pass, as `sync` makes it unless overridden. */
    pass: (overrides = {}, poller = admin) =>
      runPass(poller, {
        write: true,
        trigger: 'test',
        scope: { namespaces: [] },
        maxMode: 'roll',
        // A pass with a config file is the team's own poller.
        replacesControls: 'annotationsFor' in overrides,
        stateNamespace: 'catalog-poller',
        evidence: { namespaces: [], soakMs: 0, checksFor: () => [], ownsChecks: false },
        waitUntil: now + 300_000,
        candidateDeadlineMs: 900_000,
        ...overrides,
      }),
  };
}
