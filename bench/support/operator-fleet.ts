import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { startEmbedded } from '../../lib/demo/embedded.ts';
import { buildImage } from '../../lib/demo/images.ts';
import { catalogOf } from '../../lib/demo/operator-catalog.ts';
import { sender } from './catalogs.ts';

const STAGING = 2;
const VERSIONS = ['1.0.0', '1.1.0', '1.2.0', '2.0.0'];
const OLM = '/apis/operators.coreos.com/v1alpha1/namespaces';

/** Each release of the catalog has a new version of every fifth operator. */
const channelOf = (n, release) => VERSIONS.slice(0, n % 5 === 0 ? release + 1 : 2);

/**
 * Embedded clusters that each run every operator, from one locked catalog with a manual gate. The two staging clusters
 * have just taken release 2, and the others serve release 1. One install in 23 is a version behind, and one in 499 has failed.
 */
export async function startOperatorFleet(clusters, operators) {
  const names = Array.from({ length: operators }, (_, n) => `operator-${n}`);
  const sites = [];
  for (let at = 0; at < clusters; at++) {
    const name = at < STAGING ? `staging-${at}` : `prod-${at}`;
    sites.push({ name, ...(await startEmbedded({ registries: sites.slice(0, 1).map(({ registry }) => registry) })) });
  }
  const [{ registry, kubeconfigPath }] = sites;
  const push = (release) => {
    const packages = Object.fromEntries(names.map((name, n) => [name, channelOf(n, release)]));
    const image = buildImage({ version: `${release}`, ...catalogOf(packages) });
    registry.put('index', 'latest', image);
    return image.digest;
  };
  const digests = [push(1), push(2)];
  const annotations = { 'catalog-poller/follow': `${registry.host}/index:latest`, 'catalog-poller/gate': 'manual' };

  for (const [at, { cluster, addCatalog }] of sites.entries()) {
    const release = at < STAGING ? 2 : 1;
    addCatalog({
      namespace: 'olm',
      name: 'main',
      image: `${registry.host}/index@${digests[release - 1]}`,
      annotations,
    });
    for (const [n, name] of names.entries()) {
      const nth = at < STAGING ? 1 : at * operators + n;
      await install(cluster, name, channelOf(n, release).at(nth % 23 === 0 ? -2 : -1), nth % 499 === 0);
    }
    await cluster.settle();
  }

  return {
    push,
    staging: sites.slice(0, STAGING).map(({ name }) => name),
    /** Returns the path of a config file. If it is `staged`, the other clusters come after staging. */
    async config(staged) {
      const path = join(dirname(kubeconfigPath), 'fleet.json');
      const all = sites.map(({ name, kubeconfigPath: kubeconfig }, at) => ({
        ...{ name, kubeconfig, mode: 'roll' },
        ...(staged && at >= STAGING && { after: ['staging-*'] }),
      }));
      await writeFile(path, JSON.stringify({ clusters: all }));
      return path;
    },
    stop: () => Promise.all(sites.map((site) => site.stop())),
  };
}

/** Stores an operator in a namespace of its own, as OLM leaves it. */
async function install(cluster, name, version, failed) {
  const since = new Date(Date.now() - 3_600_000).toISOString();
  const csv = `${name}.v${version}`;
  const store = (plural, own, spec, status) => {
    cluster.create(plural, { metadata: { namespace: name, name: own }, spec });
    const path = `${OLM}/${name}/${plural}/${own}/status`;
    return status && sender(cluster.request)('PATCH', path, { status }, 'application/merge-patch+json');
  };
  const phase = failed ? { phase: 'Failed', reason: 'InstallCheckFailed' } : { phase: 'Succeeded' };
  await store('operatorgroups', 'operators', {});
  await store('clusterserviceversions', csv, { version }, { ...phase, lastTransitionTime: since });
  await store(
    'subscriptions',
    name,
    { name, channel: 'stable', source: 'main', sourceNamespace: 'olm' },
    { state: 'AtLatestKnown', currentCSV: csv, installedCSV: csv, lastUpdated: since },
  );
}
