import { NAMESPACE, podPath, podsOf, STATE_NAMESPACE } from '../world/objects.ts';
import { MANUAL, VENDOR, versionNumber } from './estate.ts';
import { createOperator } from './operator.ts';

const OLM = '/apis/operators.coreos.com/v1alpha1/namespaces';
const CLUSTER_HOLD = 'cluster-hold';
/** OLM looks at these namespaces no more often than this, which keeps a step cheap. */
const SWEEP_EVERY = 4000;

/** What a plan installs, as `{ name, version }`. */
export const contentOf = ({ spec }) =>
  spec.clusterServiceVersionNames
    .map((csv) => csv.split('.v'))
    .map(([name, text]) => ({ name, version: versionNumber(text) }));

/** The vendor's catalog on one cluster, its Manual operators, and what people do to their plans. */
export async function addVendor(site, { releases, clock }) {
  const { cluster } = site;
  const image = releases.follow;
  cluster.create('catalogsources', {
    metadata: { namespace: NAMESPACE, name: VENDOR, annotations: { 'olm.catalogImageTemplate': image } },
    spec: { sourceType: 'grpc', image },
  });
  const operators = Object.keys(MANUAL)
    .filter((name) => MANUAL[name].on.includes(site.name))
    .map((name) => createOperator(name, site, { releases, clock }));
  for (const operator of operators) await operator.subscribe();
  const pathOf = ({ metadata }) => `${OLM}/${metadata.namespace}/installplans/${metadata.name}`;
  let sweptAt = 0;

  const vendor = {
    operators,
    /** Until then the catalog's pod does not pick up a push. */
    lagsUntil: 0,
    serving: () => cluster.probe(NAMESPACE, VENDOR).map((number) => releases.all[number]),
    pending: (namespace = undefined) => cluster.list('installplans', namespace).filter(({ spec }) => !spec.approved),
    deletePlan: (plan) => cluster.request('DELETE', pathOf(plan)),
    async approveByHand() {
      for (const plan of vendor.pending()) await cluster.request('PATCH', pathOf(plan), { spec: { approved: true } });
    },
    isClusterHeld: () => cluster.get('configmaps', STATE_NAMESPACE, CLUSTER_HOLD) !== undefined,
    holdCluster() {
      const metadata = { namespace: STATE_NAMESPACE, name: CLUSTER_HOLD };
      if (!vendor.isClusterHeld()) cluster.create('configmaps', { metadata, data: { reason: 'simulated' } });
    },
    resumeCluster: () => cluster.request('DELETE', `/api/v1/namespaces/${STATE_NAMESPACE}/configmaps/${CLUSTER_HOLD}`),

    async tick() {
      const serving = vendor.serving();
      // A new pod pulls the tag again.
      if (clock.now() >= vendor.lagsUntil && serving.length > 0 && !serving.includes(releases.tagged))
        for (const pod of podsOf(cluster, VENDOR))
          await cluster.request('DELETE', podPath(pod), { gracePeriodSeconds: 0 });
      const sweeps = clock.now() - sweptAt >= SWEEP_EVERY;
      if (sweeps) sweptAt = clock.now();
      for (const operator of operators) await operator.tick(sweeps);
    },
  };
  return vendor;
}
