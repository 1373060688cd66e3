# Included by serverless.yml. The resources are built at package time, because each cluster gets alarms of its own:
# CloudWatch can only miss a series that an alarm names.
Resources: ${file(infra/monitoring/cloudwatch/resources.cjs):resources}

Outputs:
  AlarmTopicArn:
    Description: Subscribe to this topic to receive the alarms
    Value:
      Ref: AlarmTopic
  DashboardName:
    Value:
      Ref: Dashboard
