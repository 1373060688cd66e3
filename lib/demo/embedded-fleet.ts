import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Clock, systemClock } from '../base/clock.ts';
import { MINUTE } from '../base/time.ts';
import { type Embedded, startEmbedded } from './embedded.ts';

export interface EmbeddedFleet {
  staging: Embedded;
  /** The clusters that come after staging. They pull from staging's registry. `production` is the first of them. */
  productions: Embedded[];
  production: Embedded;
  /** The config file. It makes staging the upstream cluster of each production cluster, with the default soak. */
  configPath: string;
  /**
   * Real time plus all the time that was skipped. `sleep` skips time instead of waiting. The clusters use this clock,
   * and so must the commands.
   */
  clock: Clock;
  /**
   * Skips `ms`. OLM's sweeps run before, during and after that time, so that they start upgrades and then see the
   * results.
   */
  skip(ms: number, sweeps: (() => Promise<void>)[]): Promise<void>;
  stop(): Promise<void>;
}

interface FleetShape {
  /** The names of the clusters that come after staging. */
  productions?: [string, ...string[]];
  /** The clock starts this far in the past. */
  agoMs?: number;
}

export async function startFleet({
  productions: names = ['production'],
  agoMs = 0,
}: FleetShape = {}): Promise<EmbeddedFleet> {
  let skipped = -agoMs;
  const clock: Clock = {
    now: () => systemClock.now() + skipped,
    async sleep(ms) {
      skipped += ms;
      await Promise.all([staging, ...productions].map(({ cluster }) => cluster.tick()));
    },
  };
  const staging = await startEmbedded({ clock });
  const productions = await Promise.all(names.map(() => startEmbedded({ clock, registries: [staging.registry] })));
  const configPath = join(dirname(staging.kubeconfigPath), 'fleet.json');
  const clusters = [
    { name: 'staging', mode: 'roll', kubeconfig: staging.kubeconfigPath },
    ...productions.map((one, at) => ({
      name: names[at],
      mode: 'roll',
      kubeconfig: one.kubeconfigPath,
      after: ['staging'],
    })),
  ];
  await writeFile(configPath, JSON.stringify({ clusters }));
  return {
    staging,
    productions,
    production: productions[0] as Embedded,
    configPath,
    clock,
    async skip(ms, sweeps) {
      for (const part of [0, MINUTE, ms - MINUTE]) {
        skipped += part;
        for (const sweep of sweeps) await sweep();
      }
    },
    async stop() {
      await Promise.all([staging, ...productions].map((one) => one.stop()));
    },
  };
}
