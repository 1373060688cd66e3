const { createHash } = require('node:crypto');

const TOPIC = [{ Ref: 'AlarmTopic' }];

// A count is published as zero only by a pass that checked every catalog (lib/adapters/telemetry/emf.ts). Between checks there
// is no data, and the alarm keeps its state. The minimum is above zero if no such pass was clean for 15 minutes.
const LASTING = { Statistic: 'Minimum', Period: 900, TreatMissingData: 'ignore' };

const FOR_EACH_CLUSTER = {
  CatalogDriftTooOld: {
    summary: 'A catalog that should roll has been behind for over an hour.',
    MetricName: 'CatalogsOverdue',
    ...LASTING,
    Statistic: 'Maximum',
    Period: 300,
  },
  CatalogNotServing: { summary: 'A catalog is not serving.', MetricName: 'CatalogsNotServing', ...LASTING },
  CatalogCheckErrors: { summary: 'Checks keep ending in errors.', MetricName: 'CatalogsInError', ...LASTING },
  ClusterNotChecked: {
    summary: 'The cluster has been unreachable or unchecked for 10 minutes.',
    MetricName: 'ClusterReachable',
    Statistic: 'Maximum',
    Period: 300,
    EvaluationPeriods: 2,
    ComparisonOperator: 'LessThanThreshold',
    Threshold: 1,
    TreatMissingData: 'breaching',
  },
};

// Every pass that reaches its cluster publishes these counts, and a period spans two of the rarest ticks. The other
// clusters' zeros clear the alarm of one that can't be reached, which is no good news.
const WORST_CLUSTER = { Statistic: 'Maximum', Period: 600, TreatMissingData: 'ignore', OKActions: [] };

const FOR_THE_FLEET = {
  CatalogRollFailed: {
    summary: 'A roll failed in the last hour.',
    MetricName: 'RollsFailed',
    Statistic: 'Sum',
    Period: 3600,
    TreatMissingData: 'notBreaching',
    // A quiet hour may only be back-off, which is no good news.
    OKActions: [],
  },
  // One for each cluster would lower how many clusters fit in a stack.
  CatalogDigestMissing: {
    summary: 'In the last hour, a registry lacked the digest that a catalog is locked on.',
    MetricName: 'DigestsMissing',
    Statistic: 'Sum',
    Period: 3600,
    TreatMissingData: 'notBreaching',
    // A quiet hour may only be a registry that can't be asked.
    OKActions: [],
  },
  CatalogOperatorFailed: {
    summary: 'An operator that uses a catalog has failed.',
    MetricName: 'FailedOperatorCatalogs',
    ...WORST_CLUSTER,
  },
  CatalogHealthUnknown: {
    summary: "For about 20 minutes, a catalog's operators could not be read.",
    MetricName: 'UnknownHealthCatalogs',
    ...WORST_CLUSTER,
    EvaluationPeriods: 3,
  },
  UpgradeStuck: {
    summary: "An operator's upgrade has been stuck for over 24 hours.",
    MetricName: 'StuckPlanSeconds',
    ...WORST_CLUSTER,
    Threshold: 86_400,
  },
  DeadLetters: {
    summary: 'Jobs failed repeatedly or were not valid, and are now in the dead-letter queue.',
    Namespace: 'AWS/SQS',
    MetricName: 'ApproximateNumberOfMessagesVisible',
    Dimensions: [{ Name: 'QueueName', Value: { 'Fn::GetAtt': ['DeadLetterQueue', 'QueueName'] } }],
    Statistic: 'Maximum',
    Period: 300,
    // SQS stops publishing for an idle queue.
    TreatMissingData: 'ignore',
  },
};

function alarm(name, { summary, ...properties }, cluster) {
  return {
    Type: 'AWS::CloudWatch::Alarm',
    Properties: {
      AlarmName: { 'Fn::Join': ['/', [{ Ref: 'AWS::StackName' }, name, ...(cluster ? [cluster] : [])]] },
      AlarmDescription: `${summary} See docs/runbook.md#${name.toLowerCase()}`,
      Namespace: 'CatalogPoller',
      Dimensions: cluster ? [{ Name: 'cluster', Value: cluster }] : [],
      EvaluationPeriods: 1,
      ComparisonOperator: 'GreaterThanThreshold',
      Threshold: 0,
      AlarmActions: TOPIC,
      OKActions: TOPIC,
      ...properties,
    },
  };
}

function alarms(clusters) {
  // A logical id takes only letters and digits, and must keep prod-1 apart from prod.1.
  const idOf = (cluster) => createHash('sha256').update(cluster).digest('hex').slice(0, 12);
  return Object.fromEntries([
    ...Object.entries(FOR_THE_FLEET).map(([name, settings]) => [`${name}Alarm`, alarm(name, settings)]),
    ...clusters.flatMap((cluster) =>
      Object.entries(FOR_EACH_CLUSTER).map(([name, settings]) => [
        `${name}Alarm${idOf(cluster)}`,
        alarm(name, settings, cluster),
      ]),
    ),
  ]);
}

module.exports = { alarms };
