import type { DestinationStream } from 'pino';
import { jsonLog, logger } from '../../adapters/telemetry/json-log.ts';
import { createMetrics, type Metrics } from '../../adapters/telemetry/prometheus.ts';
import type { Clock } from '../../base/clock.ts';
import { asPollerError } from '../../base/errors.ts';
import { formatDuration, MINUTE } from '../../base/time.ts';
import type { Fleet } from '../../reconcile/fleet.ts';
import type { Selection } from '../../reconcile/scope.ts';
import type { ClusterView } from './board.ts';
import { type Address, type Listener, listen } from './listener.ts';
import { Preflights, type PreflightsOptions } from './preflight.ts';
import { createApp, type Routes } from './routes.ts';
import { cronTask } from './schedule.ts';
import { hookRoute } from './webhook.ts';
import { Worker } from './worker.ts';

/**
 * The liveness probe fails when a tick or a pass is this late, which is about twice the longest pass. A cluster that is
 * down doesn't cause that, because its passes still end.
 */
export const STALLED_MS = 10 * MINUTE;

export interface DaemonOptions {
  fleet: Fleet;
  selection: Selection;
  schedule: string;
  /**
   * The address that serves every route. `hooks` and `metrics` serve only their own routes, so they can be exposed
   * without the page.
   */
  main: Address;
  hooks?: Address | undefined;
  metrics?: Address | undefined;
  secret: string | undefined;
  clock: Clock;
  logTo: DestinationStream;
  /** Gives the flags that aim the commands in preflight's remedies at a cluster. */
  aim?: PreflightsOptions['aim'];
}

export interface Daemon {
  url: string;
  /** Runs the schedule's tick for that time. */
  tick(scheduledAt: number): void;
  stop(): Promise<void>;
}

/** Starts an independent worker for each cluster, and the schedule and ports that give the workers their jobs. */
export async function startDaemon(options: DaemonOptions): Promise<Daemon> {
  const { fleet, selection, schedule, secret, clock, logTo } = options;
  const log = logger(logTo);
  const metrics = createMetrics(clock);
  const { aim = () => ({ kubectl: [], poller: [] }) } = options;
  const members = fleet.config.clusters.map(({ name }) => {
    const records = () => worker.view().catalogs.flatMap(({ record }) => record ?? []);
    const preflights = new Preflights(name, { fleet, selection, clock, metrics, logTo, aim, records });
    const passFinished: Metrics['passFinished'] = (pass) => {
      metrics.passFinished(pass);
      preflights.passEnded();
    };
    const openLog = () => jsonLog(logTo);
    const worker: Worker = new Worker(name, {
      fleet,
      selection,
      clock,
      metrics: { ...metrics, passFinished },
      openLog,
    });
    return { worker, preflights };
  });
  const workers = members.map(({ worker }) => worker);
  const clusters = () => members.map(({ worker, preflights }) => ({ ...worker.view(), preflight: preflights.latest }));

  let lastTick = clock.now();
  const tick = (scheduledAt: number): void => {
    const periodMs = Math.max(1, scheduledAt - lastTick);
    lastTick = scheduledAt;
    for (const worker of workers) worker.add({ kind: 'tick', cluster: worker.cluster, scheduledAt, periodMs });
  };
  const { task, nextAt } = cronTask(schedule, tick);

  // Logs each kind of warning at most once a minute, so that anonymous requests can't fill the log.
  const loggedAt = new Map<string, number>();
  const warnRarely = (key: string, line: object): void => {
    if (clock.now() - (loggedAt.get(key) ?? 0) < MINUTE) return;
    loggedAt.set(key, clock.now());
    log.warn(line);
  };
  const hook = hookRoute({
    settings: { secret, google: fleet.config.webhooks.google },
    push(hints, trigger) {
      for (const worker of workers) worker.add({ kind: 'push', cluster: worker.cluster, trigger, hints, notBefore: 0 });
    },
    answered(sender, status) {
      metrics.hookAnswered(sender, status);
      if (status < 400) return;
      const message = `Answered ${status} to a hook from ${sender}. The sender's delivery log has the cause.`;
      warnRarely(`${sender} ${status}`, { event: 'hook.refused', sender, status, message });
    },
  });
  const page: Routes['page'] = () => {
    const now = clock.now();
    // If a tick is late, no cluster is being checked, although no job waits. This uses Date.now() because node-cron
    // goes by the system's time.
    const lateMs = Date.now() - (nextAt() ?? Number.POSITIVE_INFINITY);
    const shown = (cluster: ClusterView): ClusterView => ({
      ...cluster,
      aim: fleet.aimAt(cluster.name),
      ...(lateMs > 0 && { awaitedSince: Math.min(cluster.awaitedSince ?? now, now - lateMs) }),
    });
    return { clusters: clusters().map(shown), now };
  };
  const common: Routes = {
    faults() {
      const stalled = (what: string, since: number | null): string[] => {
        const late = since === null ? 0 : clock.now() - since;
        return late > STALLED_MS ? [`${what} has been due for ${formatDuration(late)}. Restart the poller.`] : [];
      };
      const faults = [
        ...stalled('The schedule has stopped. A tick', nextAt()),
        ...clusters().flatMap(({ name, awaitedSince }) =>
          stalled(`Passes on ${name} have stopped. A pass`, awaitedSince),
        ),
      ];
      // Log the cause, because the kubelet keeps only the status of a failed probe.
      if (faults.length > 0) warnRarely('unhealthy', { event: 'server.unhealthy', message: faults.join(' ') });
      return faults;
    },
    // A failed pass also makes the daemon ready, because people need the page and the metrics to learn that a cluster
    // is down.
    ready: () => clusters().some(({ lastPass }) => lastPass !== null),
    failed: (error) => log.error({ event: 'server.failed', message: asPollerError(error).message }),
  };

  const listeners = new Map<string, Listener>();
  const open = async (serves: string, address: Address, flags: string, routes: Partial<Routes>): Promise<Listener> => {
    const listener = await listen(address, flags, (loopback) => createApp({ ...common, ...routes }, loopback));
    listeners.set(serves, listener);
    return listener;
  };
  const stopInput = (): Promise<unknown> =>
    Promise.all([task.destroy(), ...[...listeners.values()].map((listener) => listener.close())]);
  let url: string;
  try {
    ({ url } = await open('all', options.main, '--host or --port', { page, metrics, hook }));
    if (options.hooks) await open('hooks', options.hooks, '--hooks-host or --hooks-port', { hook });
    if (options.metrics) await open('metrics', options.metrics, '--metrics-host or --metrics-port', { metrics });
  } catch (error) {
    await stopInput();
    throw error;
  }

  for (const [serves, { host, port, url }] of listeners)
    log.info({ event: 'server.listening', serves, host, port, url, message: `Listening on ${url}.` });
  if (!secret)
    log.warn({
      event: 'warning',
      message: 'Hooks are off, because no secret is set. To use hooks, set CATALOG_POLLER_WEBHOOK_SECRET.',
    });
  for (const worker of workers) worker.add({ kind: 'all', cluster: worker.cluster, trigger: 'start' });
  for (const { preflights } of members) preflights.start();
  await task.start();

  return {
    url,
    tick,
    async stop() {
      await Promise.all([
        stopInput(),
        ...members.flatMap(({ worker, preflights }) => [worker.stop(), preflights.stop()]),
      ]);
      log.info({
        event: 'server.stopped',
        message: 'The daemon has stopped. The next poller continues any roll that is under way.',
      });
    },
  };
}

/** Runs until SIGTERM or SIGINT. A second signal ends the process at once. */
export async function runDaemon(options: DaemonOptions, started?: (url: string) => void): Promise<void> {
  const stopAsked = new Promise<void>((resolve) => {
    const stop = (): void => {
      process.off('SIGTERM', stop).off('SIGINT', stop);
      resolve();
    };
    process.on('SIGTERM', stop).on('SIGINT', stop);
  });
  const daemon = await startDaemon(options);
  started?.(daemon.url);
  await stopAsked;
  await daemon.stop();
}
