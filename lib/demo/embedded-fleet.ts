import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Clock, systemClock } from '../base/clock.ts';
import { MINUTE } from '../base/time.ts';
import { type Embedded, startEmbedded } from './embedded.ts';

export interface EmbeddedFleet {
  staging: Embedded;
  /** They pull from staging's registry. `production` is the first. */
  productions: Embedded[];
  production: Embedded;
  /** Puts production after staging, with the default soak. */
  configPath: string;
  /** Real time, plus all that was skipped, as every wait is. Both clusters go by it, and so must the commands. */
  clock: Clock;
  /** OLM's sweeps act on what serves, the time passes, and they see how the operators have fared. */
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
