import { setTimeout as delay } from 'node:timers/promises';
import type { Embedded } from './embedded.ts';
import { buildImage, buildIndex, type Image, type ImageIndex } from './images.ts';
import type { Metadata } from './objects.ts';
import type { Stage } from './stage.ts';

const NAMESPACE = 'olm';
const PROBE_MS = 50;
const RESTART_PROBES = 400;

/** Plays the main job in five scenes. False if what happened is not what the scenes claim. */
export async function playRolls({ registry, cluster, addCatalog }: Embedded, { say, run }: Stage): Promise<boolean> {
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
  say(
    'A catalog is a container image from which OLM installs and upgrades operators. This demo runs real',
    'commands against imitations of Kubernetes, OLM and a registry, so it touches none of your clusters. The',
    'first cluster has three catalogs, and its registry forgets a digest that has no tag, as Quay does. The',
    'command "sync" checks each catalog: it compares what the catalog serves with what its tag holds.',
  );
  await run('sync');

  const podsOf = (name: string): Metadata[] =>
    cluster.list('pods', NAMESPACE, `olm.catalogSource=${name}`).map(({ metadata }) => metadata);
  /** Deletes the pod, and returns what its successor answers with. */
  const restart = async (name: string): Promise<string> => {
    const old = podsOf(name);
    for (const pod of old) await cluster.request('DELETE', `/api/v1/namespaces/${NAMESPACE}/pods/${pod.name}`);
    for (let probe = 0; probe < RESTART_PROBES; probe++) {
      await delay(PROBE_MS);
      const replaced = !podsOf(name).some(({ uid }) => old.some((pod) => pod.uid === uid));
      if (old.length > 0 && replaced && served(name) !== 'nothing') return served(name);
    }
    return 'nothing';
  };

  let probes = 0;
  const failures = { lock: 0, restart: 0, other: 0 };
  /** The known cause of any gap in the service of "community" at this moment. */
  let gap: keyof typeof failures = 'other';
  const probing = setInterval(() => {
    probes++;
    const down = Object.keys(images).filter((name) => served(name) === 'nothing');
    if (down.length > 0) failures[down.join() === 'community' ? gap : 'other']++;
  }, PROBE_MS);
  try {
    say(
      '1. Version 2.1 of "community" is pushed. The tag now holds other content than the catalog serves, which',
      '   is called drift. So the poller rolls the catalog. It starts a candidate pod beside the old pod, and',
      '   switches over once the candidate is Ready.',
    );
    const good = buildImage({ version: '2.1' });
    push('community', good);
    await run('sync', 'community');
    const rolled = served('community');
    say(`   The Service of "community" answers with ${rolled}.`);

    say(
      '2. Only the arm64 half of "certified" is rebuilt. The tag\'s digest changes, but the content that this',
      '   amd64 node runs is the same. That is no drift, so the catalog needs no roll.',
    );
    const before = podsStarted();
    push('certified', twoPlatforms('1.1'));
    await run('sync', 'certified');
    const needless = podsStarted() - before;
    say(`   Pods started: ${needless}.`);

    say('3. A broken version 3.1 of "internal" is pushed. Its candidate crashes, so the old pod goes on serving.');
    push('internal', buildImage({ version: '3.1', behaviour: 'crash' }));
    await run('sync', 'internal');
    say(
      `   The Service of "internal" still answers with ${served('internal')}.`,
      '   The command "history" lists each episode, which is one period of drift.',
    );

    await run('history');

    say(
      '4. If the pod of "internal" restarted now, it would pull the broken tag. A lock prevents that, because',
      '   it puts a digest in the catalog\'s spec in place of the tag. Here "community" is locked, and then a',
      '   broken version 2.2 is pushed to its tag.',
    );
    // A tag of its own keeps the registry from forgetting the digest.
    registry.put('catalogs/community', 'v2.1', good);
    gap = 'lock';
    await run('lock', 'community');
    gap = 'other';
    push('community', buildImage({ version: '2.2', behaviour: 'crash' }));
    await run('sync', 'community');
    gap = 'restart';
    const restarted = await restart('community');
    gap = 'other';
    say(`   The pod of "community" is deleted, as a node drain would do. The new pod answers with ${restarted}.`);

    say(
      '5. A fixed version 2.3 of "community" is pushed. A locked catalog still follows its tag. The poller',
      '   starts a candidate, and moves the lock to the new digest only when the candidate is Ready.',
    );
    push('community', buildImage({ version: '2.3' }));
    gap = 'lock';
    await run('sync', 'community');
    gap = 'other';
    say(`   The Service of "community" answers with ${served('community')}.`);
    await run('history', 'community', '--served');

    say(
      `Every Service was probed every ${PROBE_MS} ms throughout. Of ${probes} probes, ${failures.restart} failed while the deleted pod was replaced, ${failures.lock} while the lock was set or moved, and ${failures.other} at any other time.`,
    );
    const keptOut = served('internal') === '3.0' && restarted === '2.1';
    return rolled === '2.1' && served('community') === '2.3' && needless === 0 && keptOut && failures.other === 0;
  } finally {
    clearInterval(probing);
  }
}
