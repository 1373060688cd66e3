# Recorded from 312d5f7 by record.mjs. Don't edit it.
a tick:
  response:
    jobs: 1
  messages:
    - group: main
      body:
        kind: tick
        cluster: main
        scheduledAt: 1798721791620
        periodMs: 60000
a hook:
  response:
    statusCode: 202
    headers:
      content-type: application/json
    body: '{"images":["127.0.0.1:35025/index:good"]}'
  messages:
    - group: main
      body:
        kind: push
        cluster: main
        trigger: webhook:generic
        hints:
          - registry: 127.0.0.1:35025
            repository: index
            tag: good
        notBefore: 1798721792000
a call by hand:
  response:
    jobs: 1
  messages:
    - group: main
      body:
        kind: all
        cluster: main
        trigger: manual
the worker:
  response:
    batchItemFailures: []
  log:
    - level: info
      time: "2026-12-31T12:56:32.415Z"
      schema: 1
      runId: request
      event: drift.detected
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: bad
      image: 127.0.0.1:35025/index:bad
      registryDigest: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
      message: The tag has new content; it points at sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a, and the catalog runs 41d763bafc65.
    - level: info
      time: "2026-12-31T12:56:32.423Z"
      schema: 1
      runId: request
      event: drift.detected
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: good
      image: 127.0.0.1:35025/index:good
      registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      message: The tag has new content; it points at sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f, and the catalog runs 41d763bafc65.
    - level: info
      time: "2026-12-31T12:56:32.431Z"
      schema: 1
      runId: request
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: bad
      step: create
      pod: bad-23f25bd1c70d
      message: started candidate bad-23f25bd1c70d (to pull the tag afresh)
    - level: info
      time: "2026-12-31T12:56:32.431Z"
      schema: 1
      runId: request
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: good
      step: create
      pod: good-a2df9dbd120e
      message: started candidate good-a2df9dbd120e (to pull the tag afresh)
    - level: info
      time: "2026-12-31T12:56:32.446Z"
      schema: 1
      runId: request
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: bad
      step: wait
      pod: null
      message: "candidate bad-23f25bd1c70d is not Ready: it is pulling its image or starting"
    - level: info
      time: "2026-12-31T12:56:32.447Z"
      schema: 1
      runId: request
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: good
      step: wait
      pod: null
      message: "candidate good-a2df9dbd120e is not Ready: it is pulling its image or starting"
    - level: error
      time: "2026-12-31T12:56:32.618Z"
      schema: 1
      runId: request
      event: roll.failed
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: bad
      image: 127.0.0.1:35025/index:bad
      registryDigest: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
      message: "The roll failed: container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image."
      RollsFailed: 1
      _aws:
        Timestamp: 1798721792618
        CloudWatchMetrics:
          - Namespace: CatalogPoller
            Dimensions:
              - []
            Metrics:
              - Name: RollsFailed
                Unit: Count
    - level: info
      time: "2026-12-31T12:56:32.621Z"
      schema: 1
      runId: request
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: bad
      step: discard
      pod: bad-23f25bd1c70d
      message: "discarded bad-23f25bd1c70d (container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image)"
    - level: info
      time: "2026-12-31T12:56:32.630Z"
      schema: 1
      runId: request
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: good
      step: promote
      pod: good-a2df9dbd120e
      message: promoted good-a2df9dbd120e (it is Ready with the tag's content)
    - level: error
      time: "2026-12-31T12:56:32.651Z"
      schema: 1
      runId: request
      event: catalog.checked
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: bad
      image: 127.0.0.1:35025/index:bad
      mode: roll
      strategy: surge
      serving: true
      registryDigest: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
      runningImageID: 127.0.0.1:35025/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
      pod: bad-xzsh4
      driftSince: "2026-12-31T12:56:32.394Z"
      verdict: drifted
      reason: new-content
      action: failed
      failure: crashed
      message: "The roll failed: container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image; next try at 2026-12-31T13:01:32.608Z, or at once on a new push; the tag has moved to f9e4952fbf35, with other content than the pod's 41d763bafc65."
      comparison:
        runningDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        platform: linux/amd64
        target: sha256:02690bbde442db3bbad5c31b7d49156d676732540678fbad34d3f8c30841b27a
        targetConfigs:
          - sha256:02690bbde442db3bbad5c31b7d49156d676732540678fbad34d3f8c30841b27a
        runningConfigs:
          - sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1
        source: ledger
      mirror: null
      gate: null
      impact: null
      rollsAt: null
      unchecked: null
      heldBy: backoff
      follow: null
      target: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
      next: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
      waitingFor: this content has already failed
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
      time: "2026-12-31T12:56:32.653Z"
      schema: 1
      runId: request
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: good
      step: wait
      pod: null
      message: the Service is taking up good-a2df9dbd120e
    - level: info
      time: "2026-12-31T12:56:34.159Z"
      schema: 1
      runId: request
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: good
      step: retire
      pod: good-sqpnj
      message: retired good-sqpnj (good-a2df9dbd120e serves)
    - level: info
      time: "2026-12-31T12:56:34.169Z"
      schema: 1
      runId: request
      event: episode.closed
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: good
      openedAt: "2026-12-31T12:56:32.387Z"
      closedAt: "2026-12-31T12:56:34.166Z"
      runningImageID: 127.0.0.1:35025/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
      registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      trigger: manual
      reason: new-content
      outcome: rolled
      attempts: 1
      lastError: null
      impact: null
    - level: info
      time: "2026-12-31T12:56:34.169Z"
      schema: 1
      runId: request
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: good
      step: wait
      pod: null
      message: old pod good-sqpnj is draining
    - level: info
      time: "2026-12-31T12:56:36.168Z"
      schema: 1
      runId: request
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: good
      step: delete
      pod: good-sqpnj
      message: deleted good-sqpnj (it has drained)
    - level: info
      time: "2026-12-31T12:56:36.178Z"
      schema: 1
      runId: request
      event: roll.finished
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: good
      image: 127.0.0.1:35025/index:good
      registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      message: Rolled to pod good-a2df9dbd120e, which runs 127.0.0.1:35025/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f.
      RollsFinished: 1
      _aws:
        Timestamp: 1798721796178
        CloudWatchMetrics:
          - Namespace: CatalogPoller
            Dimensions:
              - []
            Metrics:
              - Name: RollsFinished
                Unit: Count
    - level: info
      time: "2026-12-31T12:56:36.180Z"
      schema: 1
      runId: request
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: good
      step: finish
      pod: good-a2df9dbd120e
      message: finished with good-a2df9dbd120e (it is the only serving pod)
    - level: info
      time: "2026-12-31T12:56:36.193Z"
      schema: 1
      runId: request
      event: catalog.checked
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: good
      image: 127.0.0.1:35025/index:good
      mode: roll
      strategy: surge
      serving: true
      registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      runningImageID: 127.0.0.1:35025/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      pod: good-a2df9dbd120e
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
      time: "2026-12-31T12:56:36.201Z"
      schema: 1
      runId: request
      event: cluster.checked
      cluster: main
      ok: true
      reason: null
      message: Checked 2 of 2 catalogs.
      trigger: manual
      catalogs: 2
      checked: 2
      withFailedOperators: 0
      healthUnknown: 0
      unlisted: []
      durationMs: 3961
      ClusterReachable: 1
      CatalogsOverdue: 0
      CatalogsNotServing: 0
      CatalogsInError: 0
      FailedOperatorCatalogs: 0
      UnknownHealthCatalogs: 0
      _aws:
        Timestamp: 1798721796201
        CloudWatchMetrics:
          - Namespace: CatalogPoller
            Dimensions:
              - - cluster
            Metrics:
              - Name: ClusterReachable
                Unit: Count
              - Name: CatalogsOverdue
                Unit: Count
              - Name: CatalogsNotServing
                Unit: Count
              - Name: CatalogsInError
                Unit: Count
          - Namespace: CatalogPoller
            Dimensions:
              - []
            Metrics:
              - Name: FailedOperatorCatalogs
                Unit: Count
              - Name: UnknownHealthCatalogs
                Unit: Count
  notifications:
    - event: roll-failed
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: bad
      image: 127.0.0.1:35025/index:bad
      follow: null
      target: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
      message: "container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image."
      episode:
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: bad
        openedAt: "2026-12-31T12:56:32.394Z"
        closedAt: null
        runningImageID: 127.0.0.1:35025/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
        trigger: manual
        reason: new-content
        outcome: open
        attempts: 1
        lastError: "container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image"
        impact: null
    - event: rolled
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: good
      image: 127.0.0.1:35025/index:good
      follow: null
      target: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      message: 127.0.0.1:35025/index:good went from 41d763bafc65 to c95a5ced0bb4.
      episode:
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: good
        openedAt: "2026-12-31T12:56:32.387Z"
        closedAt: "2026-12-31T12:56:34.166Z"
        runningImageID: 127.0.0.1:35025/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        trigger: manual
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact: null
the worker, locked out:
  response:
    batchItemFailures: []
  log:
    - level: error
      time: "2026-12-31T12:56:36.464Z"
      schema: 1
      runId: request
      event: cluster.checked
      cluster: main
      ok: false
      reason: unauthorized
      message: The cluster refused our credentials; log in again, or renew the token.
      trigger: manual
      catalogs: 0
      checked: 0
      withFailedOperators: 0
      healthUnknown: 0
      unlisted: []
      durationMs: 55
      ClusterReachable: 0
      _aws:
        Timestamp: 1798721796464
        CloudWatchMetrics:
          - Namespace: CatalogPoller
            Dimensions:
              - - cluster
            Metrics:
              - Name: ClusterReachable
                Unit: Count
