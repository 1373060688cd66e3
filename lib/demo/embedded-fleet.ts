import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Clock, systemClock } from '../base/clock.ts';
import { MINUTE } from '../base/time.ts';
import { type Embedded, startEmbedded } from './embedded.ts';

export interface EmbeddedFleet {
  staging: Embedded;
  /** It pulls from staging's registry. */
  production: Embedded;
  /** Puts production after staging, with the default soak. */
  configPath: string;
  /** Real time, plus all that was skipped, as every wait is. Both clusters go by it, and so must the commands. */
  clock: Clock;
  /** OLM's sweeps act on what serves, the time passes, and they see how the operators have fared. */
  skip(ms: number, sweeps: (() => Promise<void>)[]): Promise<void>;
  stop(): Promise<void>;
}

export async function startFleet(): Promise<EmbeddedFleet> {
  let skipped = 0;
  const clock: Clock = {
    now: () => systemClock.now() + skipped,
    async sleep(ms) {
      skipped += ms;
      await Promise.all([staging.cluster.tick(), production.cluster.tick()]);
    },
  };
  const staging = await startEmbedded({ clock });
  const production = await startEmbedded({ clock, registries: [staging.registry] });
  const configPath = join(dirname(staging.kubeconfigPath), 'fleet.json');
  const clusters = [
    { name: 'staging', mode: 'roll', kubeconfig: staging.kubeconfigPath },
    { name: 'production', mode: 'roll', kubeconfig: production.kubeconfigPath, after: ['staging'] },
  ];
  await writeFile(configPath, JSON.stringify({ clusters }));
  return {
    staging,
    production,
    configPath,
    clock,
    async skip(ms, sweeps) {
      for (const part of [0, MINUTE, ms - MINUTE]) {
        skipped += part;
        for (const sweep of sweeps) await sweep();
      }
    },
    async stop() {
      await Promise.all([staging.stop(), production.stop()]);
    },
  };
}
