# Each replica reports its own last check, which may be old. So a catalog's alert fires once, when all the replicas
# that still reach its cluster agree.
groups:
  - name: catalog-poller
    rules:
      - alert: CatalogDriftTooOld
        expr: |
          min by (cluster, kind, catalog_namespace, catalog) (
            catalog_poller_catalog_drift_age_seconds * catalog_poller_catalog_roll_owed
            and ignoring (kind, catalog_namespace, catalog)
            time() - catalog_poller_cluster_last_success_timestamp_seconds < 600
          ) > 3600
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.catalog }} on {{ $labels.cluster }} has been behind for over an hour."
          runbook: docs/runbook.md#catalogdrifttooold

      - alert: CatalogNotServing
        expr: |
          max by (cluster, kind, catalog_namespace, catalog) (
            catalog_poller_catalog_serving
            and ignoring (kind, catalog_namespace, catalog)
            time() - catalog_poller_cluster_last_success_timestamp_seconds < 600
          ) == 0
        for: 15m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.catalog }} on {{ $labels.cluster }} is not serving."
          runbook: docs/runbook.md#catalognotserving

      - alert: CatalogCheckErrors
        expr: |
          min by (cluster, kind, catalog_namespace, catalog) (
            catalog_poller_catalog_error
            and ignoring (kind, catalog_namespace, catalog)
            time() - catalog_poller_cluster_last_success_timestamp_seconds < 600
          ) == 1
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.catalog }} on {{ $labels.cluster }} can't be checked."
          runbook: docs/runbook.md#catalogcheckerrors

      # The wait leaves time for a roll to the tag's new digest, which fixes it.
      - alert: CatalogDigestMissing
        expr: |
          min by (cluster, kind, catalog_namespace, catalog) (
            catalog_poller_catalog_digest_missing
            and ignoring (kind, catalog_namespace, catalog)
            time() - catalog_poller_cluster_last_success_timestamp_seconds < 600
          ) == 1
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "The registry has lost the digest that {{ $labels.catalog }} on {{ $labels.cluster }} is locked on."
          runbook: docs/runbook.md#catalogdigestmissing

      # One replica's word is enough, as the others may not check the catalog for hours. Looking back bridges OLM's retries.
      - alert: CatalogOperatorFailed
        expr: |
          max by (cluster, kind, catalog_namespace, catalog) (
            max_over_time(catalog_poller_catalog_operator_failed[10m])
            and ignoring (kind, catalog_namespace, catalog)
            time() - catalog_poller_cluster_last_success_timestamp_seconds < 600
          ) == 1
        labels:
          severity: critical
        annotations:
          summary: "An operator from {{ $labels.catalog }} on {{ $labels.cluster }} has failed."
          runbook: docs/runbook.md#catalogoperatorfailed

      - alert: CatalogHealthUnknown
        expr: |
          min by (cluster, kind, catalog_namespace, catalog) (
            (catalog_poller_catalog_health{health="unknown"} or 0 * catalog_poller_catalog_health)
            and ignoring (kind, catalog_namespace, catalog, health)
            time() - catalog_poller_cluster_last_success_timestamp_seconds < 600
          ) == 1
        for: 20m
        labels:
          severity: warning
        annotations:
          summary: "The operators of {{ $labels.catalog }} on {{ $labels.cluster }} can't be read."
          runbook: docs/runbook.md#cataloghealthunknown

      # The second part catches a failure from before the first scrape.
      - alert: CatalogRollFailed
        expr: |
          max by (cluster) (
            increase(catalog_poller_rolls_total{result="failed"}[1h]) > 0
            or (catalog_poller_rolls_total{result="failed"}
              unless last_over_time(catalog_poller_rolls_total{result="failed"}[1d] offset 1h))
          ) > 0
        labels:
          severity: warning
        annotations:
          summary: "A roll failed on {{ $labels.cluster }} in the last hour."
          runbook: docs/runbook.md#catalogrollfailed

      # A hold, up-to, a soak and a window are deliberate waits, and don't count as stuck.
      - alert: UpgradeStuck
        expr: |
          min by (cluster) (
            catalog_poller_plans_stuck_age_seconds
            and time() - catalog_poller_cluster_last_success_timestamp_seconds < 600
          ) > 86400
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "An operator's upgrade on {{ $labels.cluster }} has been stuck for over 24 hours."
          runbook: docs/runbook.md#upgradestuck

      # A registry's failure raises CatalogCheckErrors. The wait is longer than the time to the next preflight.
      - alert: PreflightFailing
        expr: |
          min by (cluster, check) (catalog_poller_preflight_items{result="fail", check!="registry"}) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "The poller can't do what its config asks on {{ $labels.cluster }}. The {{ $labels.check }} part of its preflight fails."
          runbook: docs/runbook.md#preflightfailing

      # Looking back a day keeps a cluster in view after its own daemon is gone.
      - alert: ClusterNotChecked
        expr: |
          time() - max by (cluster) (max_over_time(catalog_poller_cluster_last_success_timestamp_seconds[1d])) > 300
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "The cluster {{ $labels.cluster }} is unreachable, or no poller is checking it."
          runbook: docs/runbook.md#clusternotchecked

      - alert: PollerNotRunning
        expr: |
          absent(catalog_poller_cluster_last_success_timestamp_seconds)
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: "Prometheus has no metrics from any catalog-poller."
          runbook: docs/runbook.md#pollernotrunning
