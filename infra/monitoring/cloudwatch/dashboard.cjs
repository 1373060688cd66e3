const { queryText } = require('./queries.cjs');

/** A reference for Fn::Sub. Serverless leaves these alone, as they name none of its variable sources. */
const sub = (name) => `\${${name}}`;
const region = sub('AWS::Region');

const graph = (title, stat, metrics) => ({
  type: 'metric',
  width: 6,
  height: 6,
  properties: { title, region, stat, period: 300, view: 'timeSeries', yAxis: { left: { min: 0 } }, metrics },
});

const byCluster = (title, stat, metric) =>
  graph(title, stat, [
    [{ id: 'clusters', expression: `SEARCH('{CatalogPoller,cluster} MetricName="${metric}"', '${stat}', 300)` }],
  ]);

const table = (title, query) => ({
  type: 'log',
  width: 24,
  height: 7,
  properties: { title, region, view: 'table', query: `SOURCE '${sub('WorkerLogGroup')}' | ${queryText(query)}` },
});

function dashboard() {
  const widgets = [
    byCluster('Catalogs behind for over an hour', 'Maximum', 'CatalogsOverdue'),
    byCluster('Catalogs not serving', 'Maximum', 'CatalogsNotServing'),
    byCluster('Catalogs that could not be checked', 'Maximum', 'CatalogsInError'),
    graph('Checks that found a locked digest gone', 'Sum', [['CatalogPoller', 'DigestsMissing']]),
    graph('Catalogs with a failed operator or unknown health, on the worst cluster', 'Maximum', [
      ['CatalogPoller', 'FailedOperatorCatalogs'],
      ['CatalogPoller', 'UnknownHealthCatalogs'],
    ]),
    byCluster('Passes that reached the cluster', 'Sum', 'ClusterReachable'),
    graph('Rolls', 'Sum', [
      ['CatalogPoller', 'RollsFinished'],
      ['CatalogPoller', 'RollsFailed'],
    ]),
    graph('InstallPlans that await approval or are stuck, on the worst cluster', 'Maximum', [
      ['CatalogPoller', 'PendingPlans'],
      ['CatalogPoller', 'StuckPlans'],
    ]),
    graph('Seconds that the oldest InstallPlan has been stuck', 'Maximum', [['CatalogPoller', 'StuckPlanSeconds']]),
    graph('InstallPlans approved', 'Sum', [['CatalogPoller', 'PlansApproved']]),
    graph('Jobs waiting, and dead letters', 'Maximum', [
      ['AWS/SQS', 'ApproximateNumberOfMessagesVisible', 'QueueName', sub('JobQueue.QueueName')],
      ['AWS/SQS', 'ApproximateNumberOfMessagesVisible', 'QueueName', sub('DeadLetterQueue.QueueName')],
    ]),
    table('Each catalog at its last check', 'Catalogs'),
    table('Each cluster at its last pass', 'Clusters'),
    table('Closed drift episodes', 'Episodes'),
  ];
  return {
    Type: 'AWS::CloudWatch::Dashboard',
    Properties: {
      // Dashboard names are shared by all regions.
      DashboardName: { 'Fn::Join': ['-', [{ Ref: 'AWS::StackName' }, { Ref: 'AWS::Region' }]] },
      DashboardBody: { 'Fn::Sub': JSON.stringify({ start: '-PT12H', widgets }) },
    },
  };
}

module.exports = { dashboard };
