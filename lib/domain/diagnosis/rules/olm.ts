import type { Rule } from '../finding.ts';
import { kubectl } from '../next-steps.ts';
import { conditionOf } from '../objects.ts';
import { firstObstacle, OBSTACLES } from '../obstacle.ts';

/**
 * The namespaces in which OLM is installed. Anyone can give a pod the labels of OLM's pods, so pods elsewhere don't
 * count.
 */
const HOMES = ['olm', 'operator-lifecycle-manager', 'openshift-operator-lifecycle-manager'];

const PROGRAMS = [
  { app: 'catalog-operator', stage: 'catalog', stops: 'No Subscription is resolved, and no plan is run' },
  { app: 'olm-operator', stage: 'csv', stops: 'No CSV is installed or upgraded' },
] as const;

export const olmIsDown: Rule = (snapshot) =>
  HOMES.flatMap((namespace) =>
    PROGRAMS.flatMap(({ app, stage, stops }) => {
      const pods = snapshot.all('Pod', namespace).filter(({ metadata }) => metadata.labels.app === app);
      // Leave out failed pods, because an evicted pod stays beside the pod that replaces it.
      const live = pods.filter(({ status }) => status.phase !== 'Failed');
      const obstacle = pods.some((pod) => conditionOf(pod, 'Ready')) ? undefined : firstObstacle(snapshot, live);
      if (!obstacle?.pod) return [];
      const look =
        obstacle.kind === 'crashed' ? ['logs', obstacle.pod, '--previous'] : ['describe', 'pod', obstacle.pod];
      return {
        stage,
        code: 'olm-down',
        severity: obstacle.passing ? 'warning' : 'error',
        object: { kind: 'Deployment', namespace, name: app },
        blocks: snapshot.namespacesWith('Subscription', 'ClusterServiceVersion'),
        message: `OLM's own ${app} can't run, because ${OBSTACLES[obstacle.kind]}. ${stops}. The status of those objects may be stale.`,
        evidence: obstacle.evidence,
        remedy: `Fix OLM first. Check that its manifests and its image come from the same release. To see why the pod fails, run ${kubectl(snapshot, namespace, ...look)}`,
      };
    }),
  );
