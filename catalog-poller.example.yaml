# Copy this to catalog-poller.yaml, where `npm run package` finds it; the CLI and the daemon need --config.
# Every key is described in docs/reference/configuration.md.
# `observe` records drift and touches no pod. Change a cluster to `roll` once you agree with what it reports.
# Gates, windows and delays are enforced only on locked catalogs; see docs/guides/lock.md.
clusters:
  # EKS, in the account that the poller runs in.
  - name: staging
    mode: observe
    eks:
      name: staging
      region: us-east-1

  # EKS in another account, and only some of its catalogs.
  - name: production
    mode: observe
    eks:
      name: production
      region: eu-west-1
      roleArn: arn:aws:iam::111122223333:role/catalog-poller
    namespaces: [olm]
    excludeNames: ["test-*"]
    # Take only a digest on which staging has been healthy for a day; see docs/guides/promote.md.
    # after: [staging]
    # soak: 24h
  # Any other cluster: a Secrets Manager secret with a kubeconfig, or with {"server", "token", "certificateAuthority"}.
  - name: openshift
    mode: observe
    secret: catalog-poller/openshift
    namespaces: [openshift-marketplace]
    # In the mode roll, approve the upgrades of Manual Subscriptions; see docs/guides/approve-plans.md.
    # operators: [{ package: "*", upgrade: auto }]

# notifications:
#   urlSecret: catalog-poller/slack-url
#   driftAfter: 1h
