# promtool test rules test/adapters/telemetry/prometheus-rules.test.yml
rule_files:
  - ../../../infra/monitoring/prometheus-rules.yml
tests:
  - name: two replicas raise one drift alert, and none for a held catalog
    interval: 1m
    input_series:
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="prod",instance="a"}'
        values: 0+60x200
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="prod",instance="b"}'
        values: 0+60x200
      - series: 'catalog_poller_catalog_drift_age_seconds{cluster="prod",instance="a",kind="ClusterCatalog",catalog="main"}'
        values: 0+60x200
      - series: 'catalog_poller_catalog_roll_owed{cluster="prod",instance="a",kind="ClusterCatalog",catalog="main"}'
        values: 1+0x200
      - series: 'catalog_poller_catalog_drift_age_seconds{cluster="prod",instance="a",kind="ClusterCatalog",catalog="held"}'
        values: 0+60x200
      - series: 'catalog_poller_catalog_roll_owed{cluster="prod",instance="a",kind="ClusterCatalog",catalog="held"}'
        values: 0+0x200
      - series: 'catalog_poller_catalog_drift_age_seconds{cluster="prod",instance="b",kind="ClusterCatalog",catalog="main"}'
        values: 0+60x200
      - series: 'catalog_poller_catalog_roll_owed{cluster="prod",instance="b",kind="ClusterCatalog",catalog="main"}'
        values: 1+0x200
      - series: 'catalog_poller_catalog_drift_age_seconds{cluster="prod",instance="b",kind="ClusterCatalog",catalog="held"}'
        values: 0+60x200
      - series: 'catalog_poller_catalog_roll_owed{cluster="prod",instance="b",kind="ClusterCatalog",catalog="held"}'
        values: 0+0x200
    alert_rule_test:
      - eval_time: 55m
        alertname: CatalogDriftTooOld
        exp_alerts: []
      - eval_time: 70m
        alertname: CatalogDriftTooOld
        exp_alerts:
          - exp_labels: { cluster: prod, kind: ClusterCatalog, catalog: main, severity: warning }
            exp_annotations:
              summary: ClusterCatalog main on prod has been behind for over an hour.
              runbook: docs/runbook.md#catalogdrifttooold

  - name: a replica that is cut off neither hides trouble nor invents it
    interval: 1m
    input_series:
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="prod",instance="a"}'
        values: 0+60x200
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="prod",instance="b"}'
        values: 0+0x200
      - series: 'catalog_poller_catalog_serving{cluster="prod",instance="a",kind="ClusterCatalog",catalog="main"}'
        values: 0+0x200
      - series: 'catalog_poller_catalog_serving{cluster="prod",instance="b",kind="ClusterCatalog",catalog="main"}'
        values: 1+0x200
      - series: 'catalog_poller_catalog_error{cluster="prod",instance="a",kind="ClusterCatalog",catalog="main"}'
        values: 0+0x40 1+0x100
      - series: 'catalog_poller_catalog_error{cluster="prod",instance="b",kind="ClusterCatalog",catalog="main"}'
        values: 1+0x200
    alert_rule_test:
      - eval_time: 30m
        alertname: CatalogNotServing
        exp_alerts:
          - exp_labels: { cluster: prod, kind: ClusterCatalog, catalog: main, severity: critical }
            exp_annotations:
              summary: ClusterCatalog main on prod is not serving.
              runbook: docs/runbook.md#catalognotserving
      - eval_time: 30m
        alertname: CatalogCheckErrors
        exp_alerts: []
      - eval_time: 30m
        alertname: ClusterNotChecked
        exp_alerts: []
      - eval_time: 60m
        alertname: CatalogCheckErrors
        exp_alerts:
          - exp_labels: { cluster: prod, kind: ClusterCatalog, catalog: main, severity: warning }
            exp_annotations:
              summary: ClusterCatalog main on prod can't be checked.
              runbook: docs/runbook.md#catalogcheckerrors

  - name: one cluster of two goes quiet, then everything does
    interval: 1m
    input_series:
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="prod",instance="a"}'
        values: 0+60x60
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="edge",instance="c"}'
        values: 0+60x10
    alert_rule_test:
      - eval_time: 14m
        alertname: ClusterNotChecked
        exp_alerts: []
      - eval_time: 50m
        alertname: ClusterNotChecked
        exp_alerts:
          - exp_labels: { cluster: edge, severity: critical }
            exp_annotations:
              summary: The cluster edge is unreachable, or no poller is checking it.
              runbook: docs/runbook.md#clusternotchecked
      - eval_time: 50m
        alertname: PollerNotRunning
        exp_alerts: []
      - eval_time: 80m
        alertname: PollerNotRunning
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Prometheus has no metrics from any catalog-poller.
              runbook: docs/runbook.md#pollernotrunning

  - name: a failed roll fires for an hour, even from before the first scrape
    interval: 1m
    input_series:
      - series: 'catalog_poller_rolls_total{cluster="prod",instance="a",result="failed"}'
        values: 1+0x100 2+0x100
    alert_rule_test:
      - eval_time: 5m
        alertname: CatalogRollFailed
        exp_alerts:
          - exp_labels: { cluster: prod, severity: warning }
            exp_annotations:
              summary: A roll failed on prod in the last hour.
              runbook: docs/runbook.md#catalogrollfailed
      - eval_time: 90m
        alertname: CatalogRollFailed
        exp_alerts: []
      - eval_time: 110m
        alertname: CatalogRollFailed
        exp_alerts:
          - exp_labels: { cluster: prod, severity: warning }
            exp_annotations:
              summary: A roll failed on prod in the last hour.
              runbook: docs/runbook.md#catalogrollfailed
      - eval_time: 190m
        alertname: CatalogRollFailed
        exp_alerts: []

  - name: a lost digest fires until it is back, but not if a roll soon mends it
    interval: 1m
    input_series:
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="prod",instance="a"}'
        values: 0+60x100
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="prod",instance="b"}'
        values: 0+0x100
      - series: 'catalog_poller_catalog_digest_missing{cluster="prod",instance="a",kind="CatalogSource",catalog_namespace="olm",catalog="main"}'
        values: 1+0x40 0+0x60
      - series: 'catalog_poller_catalog_digest_missing{cluster="prod",instance="b",kind="CatalogSource",catalog_namespace="olm",catalog="main"}'
        values: 0+0x100
      - series: 'catalog_poller_catalog_digest_missing{cluster="prod",instance="a",kind="CatalogSource",catalog_namespace="olm",catalog="mended"}'
        values: 0+0x25 1+0x8 0+0x60
    alert_rule_test:
      - eval_time: 30m
        alertname: CatalogDigestMissing
        exp_alerts:
          - exp_labels: { cluster: prod, kind: CatalogSource, catalog_namespace: olm, catalog: main, severity: warning }
            exp_annotations:
              summary: The registry has lost the digest that main on prod is locked on.
              runbook: docs/runbook.md#catalogdigestmissing
      - eval_time: 45m
        alertname: CatalogDigestMissing
        exp_alerts: []

  - name: a failed operator fires on one replica's word, and through a retry, until it is mended
    interval: 1m
    input_series:
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="prod",instance="a"}'
        values: 0+60x100
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="prod",instance="b"}'
        values: 0+60x100
      - series: 'catalog_poller_catalog_operator_failed{cluster="prod",instance="a",kind="CatalogSource",catalog_namespace="olm",catalog="main"}'
        values: 0+0x9 1+0x9 0+0x4 1+0x14 0+0x60
      - series: 'catalog_poller_catalog_operator_failed{cluster="prod",instance="b",kind="CatalogSource",catalog_namespace="olm",catalog="main"}'
        values: 0+0x100
    alert_rule_test:
      - eval_time: 9m
        alertname: CatalogOperatorFailed
        exp_alerts: []
      - eval_time: 10m
        alertname: CatalogOperatorFailed
        exp_alerts:
          - exp_labels:
              { cluster: prod, kind: CatalogSource, catalog_namespace: olm, catalog: main, severity: critical }
            exp_annotations:
              summary: An operator from main on prod has failed.
              runbook: docs/runbook.md#catalogoperatorfailed
      - eval_time: 24m
        alertname: CatalogOperatorFailed
        exp_alerts:
          - exp_labels:
              { cluster: prod, kind: CatalogSource, catalog_namespace: olm, catalog: main, severity: critical }
            exp_annotations:
              summary: An operator from main on prod has failed.
              runbook: docs/runbook.md#catalogoperatorfailed
      - eval_time: 55m
        alertname: CatalogOperatorFailed
        exp_alerts: []

  - name: unknown health fires if it lasts, and no replica can read it
    interval: 1m
    input_series:
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="prod",instance="a"}'
        values: 0+60x100
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="prod",instance="b"}'
        values: 0+60x100
      - series: 'catalog_poller_catalog_health{cluster="prod",instance="a",kind="CatalogSource",catalog_namespace="olm",catalog="main",health="unknown"}'
        values: 1+0x100
      - series: 'catalog_poller_catalog_health{cluster="prod",instance="b",kind="CatalogSource",catalog_namespace="olm",catalog="main",health="healthy"}'
        values: 1+0x29 stale
      - series: 'catalog_poller_catalog_health{cluster="prod",instance="b",kind="CatalogSource",catalog_namespace="olm",catalog="main",health="unknown"}'
        values: _x30 1+0x70
    alert_rule_test:
      - eval_time: 45m
        alertname: CatalogHealthUnknown
        exp_alerts: []
      - eval_time: 55m
        alertname: CatalogHealthUnknown
        exp_alerts:
          - exp_labels: { cluster: prod, kind: CatalogSource, catalog_namespace: olm, catalog: main, severity: warning }
            exp_annotations:
              summary: The operators of main on prod can't be read.
              runbook: docs/runbook.md#cataloghealthunknown

  - name: a failed preflight fires if it lasts, until a replica finds it mended; a warning or a registry does not
    interval: 1m
    input_series:
      - series: 'catalog_poller_preflight_items{cluster="prod",instance="a",check="rights",result="fail"}'
        values: 2+0x60
      - series: 'catalog_poller_preflight_items{cluster="prod",instance="b",check="rights",result="fail"}'
        values: 2+0x29 0+0x30
      - series: 'catalog_poller_preflight_items{cluster="prod",instance="a",check="state",result="warn"}'
        values: 1+0x60
      - series: 'catalog_poller_preflight_items{cluster="prod",instance="a",check="registry",result="fail"}'
        values: 1+0x60
    alert_rule_test:
      - eval_time: 10m
        alertname: PreflightFailing
        exp_alerts: []
      - eval_time: 20m
        alertname: PreflightFailing
        exp_alerts:
          - exp_labels: { cluster: prod, check: rights, severity: warning }
            exp_annotations:
              summary: "The poller can't do what its config asks on prod. The rights part of its preflight fails."
              runbook: docs/runbook.md#preflightfailing
      - eval_time: 35m
        alertname: PreflightFailing
        exp_alerts: []

  - name: an upgrade that is stuck for over a day fires once, and not from a replica that has lost its cluster
    interval: 1m
    input_series:
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="prod",instance="a"}'
        values: 0+60x100
      - series: 'catalog_poller_cluster_last_success_timestamp_seconds{cluster="prod",instance="b"}'
        values: 0+0x100
      - series: 'catalog_poller_plans_stuck_age_seconds{cluster="prod",instance="a"}'
        values: 84600+60x59 0+0x40
      - series: 'catalog_poller_plans_stuck_age_seconds{cluster="prod",instance="b"}'
        values: 84600+0x100
    alert_rule_test:
      - eval_time: 30m
        alertname: UpgradeStuck
        exp_alerts: []
      - eval_time: 40m
        alertname: UpgradeStuck
        exp_alerts:
          - exp_labels: { cluster: prod, severity: warning }
            exp_annotations:
              summary: An operator's upgrade on prod has been stuck for over 24 hours.
              runbook: docs/runbook.md#upgradestuck
      - eval_time: 65m
        alertname: UpgradeStuck
        exp_alerts: []
