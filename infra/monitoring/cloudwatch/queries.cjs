// One key, since a cluster-wide catalog has an empty namespace.
const CATALOG = 'concat(cluster, "/", kind, "/", namespace, "/", name) as catalog';

/** Logs Insights reads false as 0. */
const QUERIES = {
  Catalogs: [
    'filter event = "catalog.checked"',
    `fields @timestamp, ${CATALOG}, mode, verdict, reason, action, serving, health, driftSince, waitingFor, message`,
    'sort @timestamp desc',
    'dedup catalog',
  ],
  Drift: [
    'filter event = "catalog.checked" and verdict in ["drifted", "unverified"] and reason != "node-agrees"',
    `fields @timestamp, ${CATALOG}, driftSince, mode, action, runningImageID, registryDigest, message`,
    'sort @timestamp desc',
    'dedup catalog',
  ],
  Problems: [
    'filter event = "catalog.checked" and (verdict = "error" or serving = 0 or digestMissing = 1 or unchecked = "after")',
    `fields @timestamp, ${CATALOG}, serving, digestMissing, reason, message, runId`,
    'sort @timestamp desc',
    'dedup catalog',
  ],
  Health: [
    'filter event = "catalog.checked" and (health in ["failed", "unknown"] or ispresent(failedOperators.0.name))',
    `fields @timestamp, ${CATALOG}, health, healthReason, servingDigest, message`,
    'sort @timestamp desc',
    'dedup catalog',
  ],
  Clusters: [
    'filter event = "cluster.checked"',
    'fields @timestamp, cluster, ok, reason, catalogs, withFailedOperators, healthUnknown, pendingPlans, stuckPlans, durationMs, message',
    'sort @timestamp desc',
    'dedup cluster',
  ],
  Plans: [
    'filter event = "plan.checked"',
    'fields @timestamp, concat(cluster, "/", namespace) as place, name, action, stuckSince, waitingFor, message',
    'sort @timestamp desc',
    'dedup place',
  ],
  Rolls: [
    'filter event in ["drift.detected", "roll.step", "roll.finished", "roll.failed", "catalog.notice"]',
    `fields @timestamp, ${CATALOG}, event, step, pod, message, runId`,
    'sort @timestamp desc',
  ],
  Episodes: [
    'filter event = "episode.closed"',
    `fields ${CATALOG}, openedAt, closedAt, outcome, trigger, attempts, lastError`,
    'sort @timestamp desc',
  ],
  Warnings: ['filter event = "warning"', 'stats count(*) as times by cluster, message', 'sort times desc'],
};

const queryText = (name) => QUERIES[name].join('\n| ');

function savedQueries() {
  return Object.fromEntries(
    Object.keys(QUERIES).map((name) => [
      `${name}Query`,
      {
        Type: 'AWS::Logs::QueryDefinition',
        Properties: {
          Name: { 'Fn::Join': ['/', [{ Ref: 'AWS::StackName' }, name]] },
          LogGroupNames: [{ Ref: 'WorkerLogGroup' }],
          QueryString: queryText(name),
        },
      },
    ]),
  );
}

module.exports = { queryText, savedQueries };
