import { systemClock as clock } from '../../../base/clock.ts';
import { PollerError } from '../../../base/errors.ts';
import { runDaemon } from '../../daemon/daemon.ts';
import type { Address } from '../../daemon/listener.ts';
import { aimAt } from '../aim.ts';
import { connect } from '../connect.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import type { Terminal } from '../terminal.ts';

export interface ServeFlags extends ClusterFlags {
  schedule: string;
  port: number;
  host: string;
  hooksPort?: number;
  hooksHost?: string;
  metricsPort?: number;
  metricsHost?: string;
}

export async function serve(flags: ServeFlags, terminal: Terminal): Promise<ExitStatus> {
  const further = (name: string, host: string | undefined, port: number | undefined): Address | undefined => {
    if (port !== undefined) return { host: host ?? flags.host, port };
    if (host === undefined) return undefined;
    throw new PollerError('usage', `--${name}-host needs a port of its own. Add --${name}-port.`);
  };
  await runDaemon({
    main: { host: flags.host, port: flags.port },
    hooks: further('hooks', flags.hooksHost, flags.hooksPort),
    metrics: further('metrics', flags.metricsHost, flags.metricsPort),
    fleet: connect(flags, terminal.env, clock),
    selection: { namespace: flags.namespace },
    schedule: flags.schedule,
    // A Secret made from a file usually ends with a newline.
    secret: terminal.env.CATALOG_POLLER_WEBHOOK_SECRET?.trim() || undefined,
    clock,
    logTo: { write: terminal.err },
    // The reader of a remedy doesn't have the daemon's config file, so printed catalog-poller commands select the
    // cluster with kubectl's flags.
    aim(cluster) {
      const { kubectl } = aimAt(cluster, flags, terminal.env);
      return { kubectl, poller: kubectl };
    },
  });
  return EXIT.clear;
}
