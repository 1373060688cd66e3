# Written out because a `schedule` event would let the scheduler assume the function's own role.
Resources:
  Tick:
    Type: AWS::Scheduler::Schedule
    Properties:
      ScheduleExpression: ${self:custom.settings.rate}
      FlexibleTimeWindow:
        Mode: "OFF"
      Target:
        Arn: !GetAtt ScheduleLambdaFunction.Arn
        RoleArn: !GetAtt TickRole.Arn
        Input: ${self:custom.settings.tickInput}
        RetryPolicy:
          MaximumEventAgeInSeconds: 60
          MaximumRetryAttempts: 2

  TickRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: sts:AssumeRole
            Principal:
              Service: scheduler.amazonaws.com
            Condition:
              StringEquals:
                aws:SourceAccount: !Ref AWS::AccountId
      Policies:
        - PolicyName: tick
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: lambda:InvokeFunction
                Resource: !GetAtt ScheduleLambdaFunction.Arn
