import * as z from 'zod';
import { KubeApi } from '../cluster/api.ts';
import { Connection } from '../cluster/connection.ts';
import { loadKubeconfig, parseKubeconfig } from '../cluster/kubeconfig.ts';
import { isDue } from '../drift/schedule.ts';
import { type PassResult, runPass } from '../reconcile/pass.ts';
import { RegistryClient } from '../registry/client.ts';
import { ociRepository } from '../registry/repository.ts';
import { jsonLog } from '../report/json-log.ts';
import type { Clock } from '../time/clock.ts';
import { MINUTE, SECOND } from '../time/duration.ts';
import { budgetOf, type Invocation } from './invocation.ts';
import { readSecret } from './secrets.ts';

const tickEvent = z.object({ scheduledTime: z.iso.datetime({ offset: true }) });

export function scheduledPass(
  env: NodeJS.ProcessEnv,
  clock: Clock,
  write: (line: string) => void,
): (event: unknown, invocation: Invocation) => Promise<PassResult> {
  const secret = env.CATALOG_POLLER_KUBECONFIG_SECRET;
  const connection = new Connection(
    async () => (secret ? parseKubeconfig(await readSecret(secret), `The secret ${secret}`) : loadKubeconfig({}, env)),
    clock,
  );
  const client = new RegistryClient(clock);

  return (event, invocation) => {
    const { waitUntil, signal } = budgetOf(invocation, clock, 50 * SECOND);
    // An invocation by hand has no scheduled time, and checks everything.
    const scheduledTime = tickEvent.safeParse(event).data?.scheduledTime;
    const tick = scheduledTime ? { scheduledAt: Date.parse(scheduledTime), periodMs: MINUTE } : null;
    return runPass(
      {
        cluster: secret ?? 'default',
        api: new KubeApi(connection, clock, { signal }),
        openRepository: (reference, keychain) => ociRepository(client, reference, keychain, signal),
        clock,
        report: jsonLog({ write }, invocation.awsRequestId),
      },
      {
        write: true,
        trigger: 'schedule',
        scope: { namespaces: [] },
        due: (_, policy) => !tick || isDue(tick, policy.intervalMs),
        maxMode: 'roll',
        stateNamespace: 'catalog-poller',
        waitUntil,
        candidateDeadlineMs: 15 * MINUTE,
      },
    );
  };
}
