service: catalog-poller
configValidationMode: error

provider:
  name: aws
  runtime: nodejs24.x
  architecture: arm64
  iam:
    role:
      statements:
        - Effect: Allow
          Action: secretsmanager:GetSecretValue
          Resource: !Sub arn:${AWS::Partition}:secretsmanager:${AWS::Region}:${AWS::AccountId}:secret:catalog-poller/*

package:
  patterns: ["!**", "dist/functions/**"]

functions:
  schedule:
    handler: dist/functions/schedule.handler
    timeout: 60
    maximumRetryAttempts: 0
    environment:
      CATALOG_POLLER_KUBECONFIG_SECRET: catalog-poller/kubeconfig
    events:
      - schedule:
          method: scheduler
          rate: cron(* * * * ? *)
          input:
            scheduledTime: <aws.scheduler.scheduled-time>
