# Recorded from 312d5f7 by record.mjs. Don't edit it.
GET /metrics:
  metrics:
    - "# TYPE catalog_poller_cluster_reachable gauge"
    - catalog_poller_cluster_reachable{cluster="main"} 1
    - "# TYPE catalog_poller_cluster_last_success_timestamp_seconds gauge"
    - catalog_poller_cluster_last_success_timestamp_seconds{cluster="main"} 1798721791.499
    - "# TYPE catalog_poller_pass_duration_seconds histogram"
    - catalog_poller_pass_duration_seconds_bucket{le="0.1",cluster="main"} 0
    - catalog_poller_pass_duration_seconds_bucket{le="0.5",cluster="main"} 1
    - catalog_poller_pass_duration_seconds_bucket{le="2",cluster="main"} 1
    - catalog_poller_pass_duration_seconds_bucket{le="10",cluster="main"} 2
    - catalog_poller_pass_duration_seconds_bucket{le="30",cluster="main"} 2
    - catalog_poller_pass_duration_seconds_bucket{le="120",cluster="main"} 2
    - catalog_poller_pass_duration_seconds_bucket{le="+Inf",cluster="main"} 2
    - catalog_poller_pass_duration_seconds_sum{cluster="main"} 4.071
    - catalog_poller_pass_duration_seconds_count{cluster="main"} 2
    - "# TYPE catalog_poller_rolls_total counter"
    - catalog_poller_rolls_total{cluster="main",result="finished"} 1
    - catalog_poller_rolls_total{cluster="main",result="failed"} 0
    - "# TYPE catalog_poller_webhook_requests_total counter"
    - catalog_poller_webhook_requests_total{sender="generic",status="401"} 1
    - catalog_poller_webhook_requests_total{sender="generic",status="202"} 1
    - "# TYPE catalog_poller_preflight_items gauge"
    - catalog_poller_preflight_items{cluster="main",check="connection",result="pass"} 1
    - catalog_poller_preflight_items{cluster="main",check="connection",result="warn"} 0
    - catalog_poller_preflight_items{cluster="main",check="connection",result="fail"} 0
    - catalog_poller_preflight_items{cluster="main",check="connection",result="unknown"} 0
    - catalog_poller_preflight_items{cluster="main",check="rights",result="pass"} 3
    - catalog_poller_preflight_items{cluster="main",check="rights",result="warn"} 0
    - catalog_poller_preflight_items{cluster="main",check="rights",result="fail"} 0
    - catalog_poller_preflight_items{cluster="main",check="rights",result="unknown"} 0
    - catalog_poller_preflight_items{cluster="main",check="admission",result="pass"} 2
    - catalog_poller_preflight_items{cluster="main",check="admission",result="warn"} 0
    - catalog_poller_preflight_items{cluster="main",check="admission",result="fail"} 0
    - catalog_poller_preflight_items{cluster="main",check="admission",result="unknown"} 0
    - catalog_poller_preflight_items{cluster="main",check="state",result="pass"} 1
    - catalog_poller_preflight_items{cluster="main",check="state",result="warn"} 0
    - catalog_poller_preflight_items{cluster="main",check="state",result="fail"} 0
    - catalog_poller_preflight_items{cluster="main",check="state",result="unknown"} 0
    - catalog_poller_preflight_items{cluster="main",check="registry",result="pass"} 1
    - catalog_poller_preflight_items{cluster="main",check="registry",result="warn"} 0
    - catalog_poller_preflight_items{cluster="main",check="registry",result="fail"} 0
    - catalog_poller_preflight_items{cluster="main",check="registry",result="unknown"} 0
    - "# TYPE catalog_poller_preflight_timestamp_seconds gauge"
    - catalog_poller_preflight_timestamp_seconds{cluster="main"} 1798721787.246
    - "# TYPE catalog_poller_catalog_info gauge"
    - catalog_poller_catalog_info{cluster="main",kind="CatalogSource",catalog_namespace="olm",catalog="demo",mode="roll",verdict="in-sync",reason="same-digest",action="rolled"} 1
    - "# TYPE catalog_poller_catalog_serving gauge"
    - catalog_poller_catalog_serving{cluster="main",kind="CatalogSource",catalog_namespace="olm",catalog="demo"} 1
    - "# TYPE catalog_poller_catalog_error gauge"
    - catalog_poller_catalog_error{cluster="main",kind="CatalogSource",catalog_namespace="olm",catalog="demo"} 0
    - "# TYPE catalog_poller_catalog_drift_age_seconds gauge"
    - catalog_poller_catalog_drift_age_seconds{cluster="main",kind="CatalogSource",catalog_namespace="olm",catalog="demo"} 0
    - "# TYPE catalog_poller_catalog_roll_owed gauge"
    - catalog_poller_catalog_roll_owed{cluster="main",kind="CatalogSource",catalog_namespace="olm",catalog="demo"} 0
    - "# TYPE catalog_poller_catalog_digest_missing gauge"
    - "# TYPE catalog_poller_catalog_health gauge"
    - catalog_poller_catalog_health{cluster="main",kind="CatalogSource",catalog_namespace="olm",catalog="demo",health="settling"} 1
    - "# TYPE catalog_poller_catalog_operator_failed gauge"
    - catalog_poller_catalog_operator_failed{cluster="main",kind="CatalogSource",catalog_namespace="olm",catalog="demo"} 0
  notifications:
    - event: rolled
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      image: 127.0.0.1:37649/index:demo
      follow: null
      target: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      message: 127.0.0.1:37649/index:demo went from 41d763bafc65 to c95a5ced0bb4.
      episode:
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: demo
        openedAt: "2026-12-31T12:56:27.575Z"
        closedAt: "2026-12-31T12:56:29.471Z"
        runningImageID: 127.0.0.1:37649/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        trigger: webhook:generic
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact: null
serve:
  status: 0
  log:
    - level: info
      time: "2026-12-31T12:56:27.051Z"
      schema: 1
      runId: d027f8d5-d44b-4d89-9482-18eede6e2f56
      event: server.listening
      serves: all
      host: 127.0.0.1
      port: 40819
      url: http://127.0.0.1:40819
      message: Listening on http://127.0.0.1:40819.
    - level: info
      time: "2026-12-31T12:56:27.171Z"
      schema: 1
      runId: 4361f342-b956-4dc6-8aca-86440f9223d5
      event: catalog.checked
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      image: 127.0.0.1:37649/index:demo
      mode: roll
      strategy: surge
      serving: true
      registryDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
      runningImageID: 127.0.0.1:37649/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
      pod: demo-bqtez
      driftSince: null
      verdict: in-sync
      reason: same-digest
      action: none
      failure: null
      message: The pod runs the tag's digest 41d763bafc65.
      comparison:
        runningDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        platform: null
        target: null
        targetConfigs:
          - sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1
        runningConfigs:
          - sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1
        source: tag
      mirror: null
      gate: null
      impact: null
      rollsAt: null
      unchecked: null
      heldBy: null
      follow: null
      target: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
      next: null
      waitingFor: null
      enforced: null
      digestMissing: null
      servingDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
      hold: null
      health: healthy
      healthReason: null
      failedOperators: []
      after: null
      untested: null
    - level: info
      time: "2026-12-31T12:56:27.174Z"
      schema: 1
      runId: 4361f342-b956-4dc6-8aca-86440f9223d5
      event: cluster.checked
      cluster: main
      ok: true
      reason: null
      message: Checked 1 of 1 catalogs.
      trigger: start
      catalogs: 1
      checked: 1
      withFailedOperators: 0
      healthUnknown: 0
      unlisted: []
      durationMs: 120
    - level: info
      time: "2026-12-31T12:56:27.246Z"
      schema: 1
      runId: 2be43c32-1750-41c5-89fd-22be4a592574
      event: preflight.checked
      cluster: main
      result: pass
      counts:
        pass: 8
        warn: 0
        fail: 0
        unknown: 0
      message: Nothing would fail.
    - level: warn
      time: "2026-12-31T12:56:27.535Z"
      schema: 1
      runId: d027f8d5-d44b-4d89-9482-18eede6e2f56
      event: hook.refused
      sender: generic
      status: 401
      message: Answered 401 to a hook from generic; its delivery log has the cause.
    - level: info
      time: "2026-12-31T12:56:27.583Z"
      schema: 1
      runId: a565b9a5-e5f0-4b24-88ac-4f6ca7738958
      event: drift.detected
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      image: 127.0.0.1:37649/index:demo
      registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      message: The tag has new content; it points at sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f, and the catalog runs 41d763bafc65.
    - level: info
      time: "2026-12-31T12:56:27.595Z"
      schema: 1
      runId: a565b9a5-e5f0-4b24-88ac-4f6ca7738958
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      step: create
      pod: demo-e2e27fe46cb2
      message: started candidate demo-e2e27fe46cb2 (to pull the tag afresh)
    - level: info
      time: "2026-12-31T12:56:27.613Z"
      schema: 1
      runId: a565b9a5-e5f0-4b24-88ac-4f6ca7738958
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      step: wait
      pod: null
      message: "candidate demo-e2e27fe46cb2 is not Ready: it is pulling its image or starting"
    - level: info
      time: "2026-12-31T12:56:27.778Z"
      schema: 1
      runId: a565b9a5-e5f0-4b24-88ac-4f6ca7738958
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      step: promote
      pod: demo-e2e27fe46cb2
      message: promoted demo-e2e27fe46cb2 (it is Ready with the tag's content)
    - level: info
      time: "2026-12-31T12:56:27.794Z"
      schema: 1
      runId: a565b9a5-e5f0-4b24-88ac-4f6ca7738958
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      step: wait
      pod: null
      message: the Service is taking up demo-e2e27fe46cb2
    - level: info
      time: "2026-12-31T12:56:29.465Z"
      schema: 1
      runId: a565b9a5-e5f0-4b24-88ac-4f6ca7738958
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      step: retire
      pod: demo-bqtez
      message: retired demo-bqtez (demo-e2e27fe46cb2 serves)
    - level: info
      time: "2026-12-31T12:56:29.475Z"
      schema: 1
      runId: a565b9a5-e5f0-4b24-88ac-4f6ca7738958
      event: episode.closed
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      openedAt: "2026-12-31T12:56:27.575Z"
      closedAt: "2026-12-31T12:56:29.471Z"
      runningImageID: 127.0.0.1:37649/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
      registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      trigger: webhook:generic
      reason: new-content
      outcome: rolled
      attempts: 1
      lastError: null
      impact: null
    - level: info
      time: "2026-12-31T12:56:29.475Z"
      schema: 1
      runId: a565b9a5-e5f0-4b24-88ac-4f6ca7738958
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      step: wait
      pod: null
      message: old pod demo-bqtez is draining
    - level: info
      time: "2026-12-31T12:56:31.477Z"
      schema: 1
      runId: a565b9a5-e5f0-4b24-88ac-4f6ca7738958
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      step: delete
      pod: demo-bqtez
      message: deleted demo-bqtez (it has drained)
    - level: info
      time: "2026-12-31T12:56:31.483Z"
      schema: 1
      runId: a565b9a5-e5f0-4b24-88ac-4f6ca7738958
      event: roll.finished
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      image: 127.0.0.1:37649/index:demo
      registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      message: Rolled to pod demo-e2e27fe46cb2, which runs 127.0.0.1:37649/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f.
    - level: info
      time: "2026-12-31T12:56:31.485Z"
      schema: 1
      runId: a565b9a5-e5f0-4b24-88ac-4f6ca7738958
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      step: finish
      pod: demo-e2e27fe46cb2
      message: finished with demo-e2e27fe46cb2 (it is the only serving pod)
    - level: info
      time: "2026-12-31T12:56:31.498Z"
      schema: 1
      runId: a565b9a5-e5f0-4b24-88ac-4f6ca7738958
      event: catalog.checked
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      image: 127.0.0.1:37649/index:demo
      mode: roll
      strategy: surge
      serving: true
      registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      runningImageID: 127.0.0.1:37649/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      pod: demo-e2e27fe46cb2
      driftSince: null
      verdict: in-sync
      reason: same-digest
      action: rolled
      failure: null
      message: Rolled to c95a5ced0bb4.
      comparison:
        runningDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        platform: null
        target: null
        targetConfigs:
          - sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
        runningConfigs:
          - sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
        source: tag
      mirror: null
      gate: null
      impact: null
      rollsAt: null
      unchecked: null
      heldBy: null
      follow: null
      target: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      next: null
      waitingFor: null
      enforced: null
      digestMissing: null
      servingDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      hold: null
      health: settling
      healthReason: the catalog has just rolled
      failedOperators: []
      after: null
      untested: null
    - level: info
      time: "2026-12-31T12:56:31.498Z"
      schema: 1
      runId: a565b9a5-e5f0-4b24-88ac-4f6ca7738958
      event: cluster.checked
      cluster: main
      ok: true
      reason: null
      message: Checked 1 of 1 catalogs.
      trigger: webhook:generic
      catalogs: 1
      checked: 1
      withFailedOperators: 0
      healthUnknown: 0
      unlisted: []
      durationMs: 3951
    - level: info
      time: "2026-12-31T12:56:31.529Z"
      schema: 1
      runId: d027f8d5-d44b-4d89-9482-18eede6e2f56
      event: server.stopped
      message: Stopped; the next poller continues any roll under way.
