import { buildImage } from '../../../lib/demo/images.ts';
import { expand, propertiesOf } from '../../domain/catalog/resolution/content.ts';
import { bundleImage } from '../../support/bundles.ts';
import { command } from '../../support/command.ts';
import { inProcess } from '../../support/in-process.ts';

const API = '/apis/operators.coreos.com/v1alpha1';
const labels = { 'operators.operatorframework.io.index.configs.v1': '/configs' };
const GATED = { 'catalog-poller/mode': 'roll', 'catalog-poller/gate': 'impact' };

/** olm/main serves `content`, in the terse form of the recorded cases, and ops has app 1.0.0 from it. */
export async function subscribed(content = { app: { stable: ['1.0.0'] } }) {
  const world = await inProcess();
  const { cluster, registry } = world;
  let pushes = 0;

  /** The bundles' images are pushed too, except those in `absent`. `bundles` says what they hold, and `edit` changes each object. */
  const push = (terse, { repository = 'main', absent = [], bundles = {}, edit = (object) => object } = {}) => {
    const objects = expand(terse).map((object) => {
      if (!object.image) return object;
      if (!absent.includes(object.name))
        registry.put('bundles', object.name, bundleImage(object.name, bundles[object.name]));
      return edit({ ...object, image: `${registry.host}/bundles:${object.name}` });
    });
    const files = { 'configs/catalog.json': objects.map((object) => JSON.stringify(object)).join('\n') };
    return registry.put(repository, 'latest', buildImage({ version: `push-${++pushes}`, labels, files }));
  };
  const addCatalog = async (name, image, annotations = {}) => {
    world.addCatalog({ namespace: 'olm', name, image, annotations, pollInterval: '240m' });
    await world.advance();
  };
  const install = async (namespace, name, version, facts = [], more = {}) => {
    const csv = `${name}.v${version}`;
    const properties = JSON.stringify({ properties: propertiesOf(name, version, facts) });
    const metadata = { namespace, name: csv, annotations: { 'operatorframework.io/properties': properties } };
    cluster.create('clusterserviceversions', { metadata, spec: { version, ...more } });
    const home = `${API}/namespaces/${namespace}`;
    await cluster.request('PATCH', `${home}/clusterserviceversions/${csv}/status`, { status: { phase: 'Succeeded' } });
    const spec = { name, channel: 'stable', source: 'main', sourceNamespace: 'olm' };
    cluster.create('subscriptions', { metadata: { namespace, name }, spec });
    const status = { state: 'AtLatestKnown', installedCSV: csv, currentCSV: csv };
    await cluster.request('PATCH', `${home}/subscriptions/${name}/status`, { status });
  };

  const image = push(content);
  await addCatalog('main', image, GATED);
  cluster.create('operatorgroups', { metadata: { namespace: 'ops', name: 'ops' }, spec: {} });
  await install('ops', 'app', '1.0.0');
  await world.pass();
  return {
    ...world,
    push,
    install,
    addCatalog,
    addGated: (name) => addCatalog(name, image, GATED),
    sync: async (...args) => (await world.pass(...args)).records.find(({ name }) => name === 'main'),
    run: (...args) => command(args, { KUBECONFIG: world.kubeconfigPath }),
    blobReads: (repository) => registry.requests.filter(({ path }) => path.includes(`/${repository}/blobs/`)).length,
  };
}
