import type { Embedded } from './embedded.ts';
import { buildImage, buildIndex, type Image, type ImageIndex } from './images.ts';

export interface Stage {
  say(text: string): void;
  /** Runs a real command against the embedded cluster, and shows its output. */
  run(...args: string[]): Promise<void>;
}

const NAMESPACE = 'olm';
const PROBE_MS = 50;

/** Plays the main job in three scenes. False if what happened is not what the scenes claim. */
export async function playStory({ registry, cluster, addCatalog }: Embedded, { say, run }: Stage): Promise<boolean> {
  const push = (name: string, image: Image | ImageIndex): string => registry.put(`catalogs/${name}`, 'latest', image);
  const twoPlatforms = (arm: string): ImageIndex =>
    buildIndex([buildImage({ version: '1.0' }), buildImage({ version: arm, architecture: 'arm64' })]);
  const served = (name: string): string => cluster.probe(NAMESPACE, name).join(' and ') || 'nothing';
  const podsStarted = (): number =>
    cluster.requests.filter(({ method, path, dryRun }) => method === 'POST' && path.includes('/pods') && !dryRun)
      .length;

  const images = {
    certified: twoPlatforms('1.0'),
    community: buildImage({ version: '2.0' }),
    internal: buildImage({ version: '3.0' }),
  };
  for (const [name, image] of Object.entries(images)) {
    addCatalog({ namespace: NAMESPACE, name, image: push(name, image), pollInterval: '240m' });
  }
  await cluster.settle();
  say('Three catalogs on an embedded cluster, and a registry that forgets old digests, as Quay does.');
  await run('sync');

  let probes = 0;
  let failures = 0;
  const probing = setInterval(() => {
    probes++;
    if (Object.keys(images).some((name) => served(name) === 'nothing')) failures++;
  }, PROBE_MS);
  try {
    say('1. Version 2.1 of "community" is pushed.');
    push('community', buildImage({ version: '2.1' }));
    await run('sync', 'community');
    say(`   Its Service answers with ${served('community')}.`);

    say('2. Only the arm64 half of "certified" is rebuilt. The digest changes; what this amd64 node runs does not.');
    const before = podsStarted();
    push('certified', twoPlatforms('1.1'));
    await run('sync', 'certified');
    const needless = podsStarted() - before;
    say(`   Pods started: ${needless}.`);

    say('3. A broken version 3.1 of "internal" is pushed.');
    push('internal', buildImage({ version: '3.1', behaviour: 'crash' }));
    await run('sync', 'internal');
    say(`   Its Service still answers with ${served('internal')}.`);

    await run('history');
    say(`Every Service was probed every ${PROBE_MS} ms throughout: ${failures} of ${probes} probes failed.`);
    return served('community') === '2.1' && needless === 0 && served('internal') === '3.0' && failures === 0;
  } finally {
    clearInterval(probing);
  }
}
