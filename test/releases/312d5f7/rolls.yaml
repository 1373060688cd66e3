# Recorded from 312d5f7 by record.mjs. Don't edit it.
hold held --reason freeze --for 48h:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: held
        held: true
        reason: freeze
        until: "2027-01-02T12:55:57.400Z"
        message: olm/held on main is on hold until 2027-01-02T12:55:57.400Z (freeze).
adopt adopted:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: adopted
        outcome: changed
        message: It is now adopted.
        warnings:
          - OLM does not poll an adopted catalog, so keep a poller running, or run sync.
          - A restart of the pod still pulls the tag, whatever a hold or a gate says; lock prevents that.
        change:
          apiVersion: operators.coreos.com/v1alpha1
          kind: CatalogSource
          metadata:
            namespace: olm
            name: adopted
            annotations:
              catalog-poller/mode: roll
          spec:
            updateStrategy: null
        removedPods: []
status rolled:
  status: 1
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        image: 127.0.0.1:33799/index:rolled
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: rolled-1prsj
        driftSince: null
        verdict: drifted
        reason: new-content
        action: would-roll
        failure: null
        message: The tag has moved to c95a5ced0bb4, with other content than the pod's 41d763bafc65; sync would roll it with the surge strategy; its controls are not enforced, since a restart of its pod or OLM's own poll pulls the tag; run catalog-poller lock olm/rolled.
        comparison:
          runningDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
          platform: linux/amd64
          target: sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          targetConfigs:
            - sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          runningConfigs:
            - sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1
          source: ledger
        mirror: null
        gate: impact
        impact:
          digest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
          result: safe
          summary: "Subscription team-rolled/demo: It upgrades from 1.0.0 to 1.1.0 automatically"
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: null
        target: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        next: null
        waitingFor: null
        enforced: false
        digestMissing: null
        servingDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        hold: null
        health: settling
        healthReason: demo is installing
        failedOperators: []
        after: null
        untested: null
sync rolled:
  status: 0
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        image: 127.0.0.1:33799/index:rolled
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        runningImageID: 127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        pod: rolled-1ef00e669cd2
        driftSince: null
        verdict: in-sync
        reason: same-digest
        action: rolled
        failure: null
        message: Rolled to c95a5ced0bb4; its controls are not enforced, since a restart of its pod or OLM's own poll pulls the tag; run catalog-poller lock olm/rolled.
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
        gate: impact
        impact:
          digest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
          result: safe
          summary: "Subscription team-rolled/demo: It upgrades from 1.0.0 to 1.1.0 automatically"
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: null
        target: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        next: null
        waitingFor: null
        enforced: false
        digestMissing: null
        servingDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        hold: null
        health: settling
        healthReason: demo is installing
        failedOperators: []
        after: null
        untested: null
  log:
    - level: info
      time: "2026-12-31T12:55:58.926Z"
      schema: 1
      runId: 5be02ec9-3904-467a-830e-3454ad8f9ea7
      event: drift.detected
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled
      image: 127.0.0.1:33799/index:rolled
      registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      message: The tag has new content; it points at sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f, and the catalog runs 41d763bafc65.
    - level: info
      time: "2026-12-31T12:55:58.936Z"
      schema: 1
      runId: 5be02ec9-3904-467a-830e-3454ad8f9ea7
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled
      step: create
      pod: rolled-1ef00e669cd2
      message: started candidate rolled-1ef00e669cd2 (to pull the tag afresh)
    - level: info
      time: "2026-12-31T12:55:58.944Z"
      schema: 1
      runId: 5be02ec9-3904-467a-830e-3454ad8f9ea7
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled
      step: wait
      pod: null
      message: "candidate rolled-1ef00e669cd2 is not Ready: it is pulling its image or starting"
    - level: info
      time: "2026-12-31T12:55:59.137Z"
      schema: 1
      runId: 5be02ec9-3904-467a-830e-3454ad8f9ea7
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled
      step: promote
      pod: rolled-1ef00e669cd2
      message: promoted rolled-1ef00e669cd2 (it is Ready with the tag's content)
    - level: info
      time: "2026-12-31T12:55:59.158Z"
      schema: 1
      runId: 5be02ec9-3904-467a-830e-3454ad8f9ea7
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled
      step: wait
      pod: null
      message: the Service is taking up rolled-1ef00e669cd2
    - level: info
      time: "2026-12-31T12:56:00.667Z"
      schema: 1
      runId: 5be02ec9-3904-467a-830e-3454ad8f9ea7
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled
      step: retire
      pod: rolled-1prsj
      message: retired rolled-1prsj (rolled-1ef00e669cd2 serves)
    - level: info
      time: "2026-12-31T12:56:00.678Z"
      schema: 1
      runId: 5be02ec9-3904-467a-830e-3454ad8f9ea7
      event: episode.closed
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled
      openedAt: "2026-12-31T12:55:58.915Z"
      closedAt: "2026-12-31T12:56:00.676Z"
      runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
      registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      trigger: cli
      reason: new-content
      outcome: rolled
      attempts: 1
      lastError: null
      impact:
        digest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        result: safe
        summary: "Subscription team-rolled/demo: It upgrades from 1.0.0 to 1.1.0 automatically"
    - level: info
      time: "2026-12-31T12:56:00.679Z"
      schema: 1
      runId: 5be02ec9-3904-467a-830e-3454ad8f9ea7
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled
      step: wait
      pod: null
      message: old pod rolled-1prsj is draining
    - level: info
      time: "2026-12-31T12:56:02.674Z"
      schema: 1
      runId: 5be02ec9-3904-467a-830e-3454ad8f9ea7
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled
      step: delete
      pod: rolled-1prsj
      message: deleted rolled-1prsj (it has drained)
    - level: info
      time: "2026-12-31T12:56:02.682Z"
      schema: 1
      runId: 5be02ec9-3904-467a-830e-3454ad8f9ea7
      event: roll.finished
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled
      image: 127.0.0.1:33799/index:rolled
      registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      message: Rolled to pod rolled-1ef00e669cd2, which runs 127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f.
    - level: info
      time: "2026-12-31T12:56:02.683Z"
      schema: 1
      runId: 5be02ec9-3904-467a-830e-3454ad8f9ea7
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled
      step: finish
      pod: rolled-1ef00e669cd2
      message: finished with rolled-1ef00e669cd2 (it is the only serving pod)
    - level: info
      time: "2026-12-31T12:56:02.697Z"
      schema: 1
      runId: 5be02ec9-3904-467a-830e-3454ad8f9ea7
      event: catalog.checked
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled
      image: 127.0.0.1:33799/index:rolled
      mode: roll
      strategy: surge
      serving: true
      registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      runningImageID: 127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      pod: rolled-1ef00e669cd2
      driftSince: null
      verdict: in-sync
      reason: same-digest
      action: rolled
      failure: null
      message: Rolled to c95a5ced0bb4; its controls are not enforced, since a restart of its pod or OLM's own poll pulls the tag; run catalog-poller lock olm/rolled.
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
      gate: impact
      impact:
        digest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        result: safe
        summary: "Subscription team-rolled/demo: It upgrades from 1.0.0 to 1.1.0 automatically"
      rollsAt: null
      unchecked: null
      heldBy: null
      follow: null
      target: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      next: null
      waitingFor: null
      enforced: false
      digestMissing: null
      servingDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      hold: null
      health: settling
      healthReason: demo is installing
      failedOperators: []
      after: null
      untested: null
    - level: info
      time: "2026-12-31T12:56:02.727Z"
      schema: 1
      runId: 5be02ec9-3904-467a-830e-3454ad8f9ea7
      event: cluster.checked
      cluster: main
      ok: true
      reason: null
      message: Checked 1 of 1 catalogs.
      trigger: cli
      catalogs: 1
      checked: 1
      withFailedOperators: 0
      healthUnknown: 0
      unlisted: []
      durationMs: 4088
  notifications:
    - event: rolled
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled
      image: 127.0.0.1:33799/index:rolled
      follow: null
      target: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      message: "127.0.0.1:33799/index:rolled went from 41d763bafc65 to c95a5ced0bb4. Impact: Subscription team-rolled/demo: It upgrades from 1.0.0 to 1.1.0 automatically."
      episode:
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        openedAt: "2026-12-31T12:55:58.915Z"
        closedAt: "2026-12-31T12:56:00.676Z"
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        trigger: cli
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact:
          digest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
          result: safe
          summary: "Subscription team-rolled/demo: It upgrades from 1.0.0 to 1.1.0 automatically"
sync broken:
  status: 1
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: broken
        image: 127.0.0.1:33799/index:broken
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: broken-7qed7
        driftSince: "2026-12-31T12:56:03.121Z"
        verdict: drifted
        reason: new-content
        action: failed
        failure: crashed
        message: "The roll failed: container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image; next try at 2026-12-31T13:01:03.317Z, or at once on a new push; the tag has moved to f9e4952fbf35, with other content than the pod's 41d763bafc65."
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
  log:
    - level: info
      time: "2026-12-31T12:56:03.129Z"
      schema: 1
      runId: 6c84ffca-0b15-4388-8633-6f2d1af21e51
      event: drift.detected
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: broken
      image: 127.0.0.1:33799/index:broken
      registryDigest: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
      message: The tag has new content; it points at sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a, and the catalog runs 41d763bafc65.
    - level: info
      time: "2026-12-31T12:56:03.147Z"
      schema: 1
      runId: 6c84ffca-0b15-4388-8633-6f2d1af21e51
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: broken
      step: create
      pod: broken-4f7464ca6563
      message: started candidate broken-4f7464ca6563 (to pull the tag afresh)
    - level: info
      time: "2026-12-31T12:56:03.158Z"
      schema: 1
      runId: 6c84ffca-0b15-4388-8633-6f2d1af21e51
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: broken
      step: wait
      pod: null
      message: "candidate broken-4f7464ca6563 is not Ready: it is pulling its image or starting"
    - level: error
      time: "2026-12-31T12:56:03.324Z"
      schema: 1
      runId: 6c84ffca-0b15-4388-8633-6f2d1af21e51
      event: roll.failed
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: broken
      image: 127.0.0.1:33799/index:broken
      registryDigest: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
      message: "The roll failed: container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image."
    - level: info
      time: "2026-12-31T12:56:03.325Z"
      schema: 1
      runId: 6c84ffca-0b15-4388-8633-6f2d1af21e51
      event: roll.step
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: broken
      step: discard
      pod: broken-4f7464ca6563
      message: "discarded broken-4f7464ca6563 (container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image)"
    - level: error
      time: "2026-12-31T12:56:03.344Z"
      schema: 1
      runId: 6c84ffca-0b15-4388-8633-6f2d1af21e51
      event: catalog.checked
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: broken
      image: 127.0.0.1:33799/index:broken
      mode: roll
      strategy: surge
      serving: true
      registryDigest: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
      runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
      pod: broken-7qed7
      driftSince: "2026-12-31T12:56:03.121Z"
      verdict: drifted
      reason: new-content
      action: failed
      failure: crashed
      message: "The roll failed: container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image; next try at 2026-12-31T13:01:03.317Z, or at once on a new push; the tag has moved to f9e4952fbf35, with other content than the pod's 41d763bafc65."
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
      time: "2026-12-31T12:56:03.366Z"
      schema: 1
      runId: 6c84ffca-0b15-4388-8633-6f2d1af21e51
      event: cluster.checked
      cluster: main
      ok: true
      reason: null
      message: Checked 1 of 1 catalogs.
      trigger: cli
      catalogs: 1
      checked: 1
      withFailedOperators: 0
      healthUnknown: 0
      unlisted: []
      durationMs: 438
  notifications:
    - event: roll-failed
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: broken
      image: 127.0.0.1:33799/index:broken
      follow: null
      target: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
      message: "container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image."
      episode:
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: broken
        openedAt: "2026-12-31T12:56:03.121Z"
        closedAt: null
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 1
        lastError: "container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image"
        impact: null
notifications of a sync:
  notifications:
    - event: gate-held
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: approved
      image: 127.0.0.1:33799/index:approved
      follow: null
      target: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      message: "Its gate holds the new content. Impact: no Subscription changes. 127.0.0.1:33799/index:approved has moved to sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f."
      episode:
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: approved
        openedAt: "2026-12-31T12:56:04.119Z"
        closedAt: null
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 0
        lastError: null
        impact:
          digest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
          result: safe
          summary: no Subscription changes
    - event: gate-held
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: gated
      image: 127.0.0.1:33799/index:gated
      follow: null
      target: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
      message: "Its gate holds the new content. Impact: Subscription team-gated/demo: It stays at demo.v1.0.0: nothing on offer in channel stable replaces or skips it, so it gets no more upgrades. 127.0.0.1:33799/index:gated has moved to sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0."
      episode:
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: gated
        openedAt: "2026-12-31T12:56:04.154Z"
        closedAt: null
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 0
        lastError: null
        impact:
          digest: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
          result: harmful
          summary: "Subscription team-gated/demo: It stays at demo.v1.0.0: nothing on offer in channel stable replaces or skips it, so it gets no more upgrades"
    - event: rolled
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: pinned
      image: 127.0.0.1:33799/index:pinned
      follow: null
      target: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      message: 127.0.0.1:33799/index:pinned went from 41d763bafc65 to c95a5ced0bb4.
      episode:
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: pinned
        openedAt: "2026-12-31T12:56:03.801Z"
        closedAt: "2026-12-31T12:56:05.637Z"
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        trigger: cli
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact: null
pin pinned --to previous:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: pinned
        outcome: changed
        message: It is now pinned to 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6.
        warnings:
          - "Operators that were already upgraded stay so: a pin changes only what the catalog offers."
          - OLM still starts a pod at each poll of a pinned image; adopt stops that.
        change:
          apiVersion: operators.coreos.com/v1alpha1
          kind: CatalogSource
          metadata:
            namespace: olm
            name: pinned
          spec:
            image: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        removedPods: []
approve approved:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: approved
        approved: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        by: admin
        reason: null
        now: false
        message: "Approved sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f for olm/approved on main; the next check, or sync, may roll it. Impact: no Subscription changes."
sync:
  status: 1
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: adopted
        image: 127.0.0.1:33799/index:adopted
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: adopted-i8k0d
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
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: approved
        image: 127.0.0.1:33799/index:approved
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: approved-czh6s
        driftSince: "2026-12-31T12:56:04.119Z"
        verdict: drifted
        reason: new-content
        action: held
        failure: null
        message: It waits its turn, since 3 rolls run at a time; the tag has moved to c95a5ced0bb4, with other content than the pod's 41d763bafc65; its controls are not enforced, since a restart of its pod or OLM's own poll pulls the tag; run catalog-poller lock olm/approved.
        comparison:
          runningDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
          platform: linux/amd64
          target: sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          targetConfigs:
            - sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          runningConfigs:
            - sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1
          source: ledger
        mirror: null
        gate: manual
        impact:
          digest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
          result: safe
          summary: no Subscription changes
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: null
        target: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        next: null
        waitingFor: null
        enforced: false
        digestMissing: null
        servingDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        hold: null
        health: healthy
        healthReason: null
        failedOperators: []
        after: null
        untested: null
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: broken
        image: 127.0.0.1:33799/index:broken
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: broken-7qed7
        driftSince: "2026-12-31T12:56:03.121Z"
        verdict: drifted
        reason: new-content
        action: backoff
        failure: crashed
        message: "The last roll failed: container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image; next try at 2026-12-31T13:01:03.317Z, or at once on a new push; the tag has moved to f9e4952fbf35, with other content than the pod's 41d763bafc65."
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
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: delayed
        image: 127.0.0.1:33799/index:delayed
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: delayed-2hbjm
        driftSince: "2026-12-31T12:56:03.773Z"
        verdict: drifted
        reason: new-content
        action: held
        failure: null
        message: It is not rolled because it waits out its rollAfter delay, and rolls at 2027-01-01T12:56:03.773Z; the tag has moved to c95a5ced0bb4, with other content than the pod's 41d763bafc65; its controls are not enforced, since a restart of its pod or OLM's own poll pulls the tag; run catalog-poller lock olm/delayed.
        comparison:
          runningDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
          platform: linux/amd64
          target: sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          targetConfigs:
            - sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          runningConfigs:
            - sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1
          source: ledger
        mirror: null
        gate: null
        impact: null
        rollsAt: "2027-01-01T12:56:03.773Z"
        unchecked: null
        heldBy: timing
        follow: null
        target: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        next: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        waitingFor: it waits out its rollAfter delay, and rolls at 2027-01-01T12:56:03.773Z
        enforced: false
        digestMissing: null
        servingDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        hold: null
        health: healthy
        healthReason: null
        failedOperators: []
        after: null
        untested: null
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: gated
        image: 127.0.0.1:33799/index:gated
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: gated-x88q1
        driftSince: "2026-12-31T12:56:04.154Z"
        verdict: drifted
        reason: new-content
        action: held
        failure: null
        message: "It is not rolled because its impact gate holds it (Subscription team-gated/demo: It stays at demo.v1.0.0: nothing on offer in channel stable replaces or skips it, so it gets no more upgrades); see catalog-poller diff, and release it with catalog-poller approve; the tag has moved to cb2a35712912, with other content than the pod's 41d763bafc65; its controls are not enforced, since a restart of its pod or OLM's own poll pulls the tag; run catalog-poller lock olm/gated."
        comparison:
          runningDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
          platform: linux/amd64
          target: sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3
          targetConfigs:
            - sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3
          runningConfigs:
            - sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1
          source: ledger
        mirror: null
        gate: impact
        impact:
          digest: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
          result: harmful
          summary: "Subscription team-gated/demo: It stays at demo.v1.0.0: nothing on offer in channel stable replaces or skips it, so it gets no more upgrades"
        rollsAt: null
        unchecked: null
        heldBy: gate
        follow: null
        target: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
        next: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
        waitingFor: "its impact gate holds it (Subscription team-gated/demo: It stays at demo.v1.0.0: nothing on offer in channel stable replaces or skips it, so it gets no more upgrades); see catalog-poller diff, and release it with catalog-poller approve"
        enforced: false
        digestMissing: null
        servingDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        hold: null
        health: settling
        healthReason: demo is installing
        failedOperators: []
        after: null
        untested: null
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: handover
        image: 127.0.0.1:33799/index:handover
        mode: roll
        strategy: olm
        serving: true
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: handover-rz5wg
        driftSince: "2026-12-31T12:56:12.500Z"
        verdict: drifted
        reason: new-content
        action: rolling
        failure: null
        message: A roll is under way (OLM has not polled yet), and the next pass continues it; the tag has moved to c95a5ced0bb4, with other content than the pod's 41d763bafc65.
        comparison:
          runningDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
          platform: linux/amd64
          target: sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          targetConfigs:
            - sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          runningConfigs:
            - sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1
          source: ledger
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
        servingDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        hold: null
        health: healthy
        healthReason: null
        failedOperators: []
        after: null
        untested: null
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: held
        image: 127.0.0.1:33799/index:held
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:d9050b8fea2539cae347392d8adca72e7dddb4d13b4725260b817a7555f8e1b1
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: held-mq32v
        driftSince: "2026-12-31T12:56:03.794Z"
        verdict: drifted
        reason: new-content
        action: held
        failure: null
        message: It is not rolled because it is on hold until 2027-01-02T12:55:57.400Z (freeze); OLM's own poll still pulls the tag, until you run adopt; the tag has moved to d9050b8fea25, with other content than the pod's 41d763bafc65.
        comparison:
          runningDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
          platform: linux/amd64
          target: sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          targetConfigs:
            - sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          runningConfigs:
            - sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1
          source: ledger
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: hold
        follow: null
        target: sha256:d9050b8fea2539cae347392d8adca72e7dddb4d13b4725260b817a7555f8e1b1
        next: sha256:d9050b8fea2539cae347392d8adca72e7dddb4d13b4725260b817a7555f8e1b1
        waitingFor: it is on hold until 2027-01-02T12:55:57.400Z (freeze)
        enforced: null
        digestMissing: null
        servingDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        hold: it is on hold until 2027-01-02T12:55:57.400Z (freeze)
        health: healthy
        healthReason: null
        failedOperators: []
        after: null
        untested: null
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: midroll
        image: 127.0.0.1:33799/index:midroll
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: midroll-hh09a
        driftSince: "2026-12-31T12:56:12.508Z"
        verdict: drifted
        reason: new-content
        action: rolling
        failure: null
        message: "A roll is under way (candidate midroll-63230733d693 is not Ready: it is pulling its image or starting), and the next pass continues it; the tag has moved to c95a5ced0bb4, with other content than the pod's 41d763bafc65."
        comparison:
          runningDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
          platform: linux/amd64
          target: sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          targetConfigs:
            - sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          runningConfigs:
            - sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1
          source: ledger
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
        servingDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        hold: null
        health: healthy
        healthReason: null
        failedOperators: []
        after: null
        untested: null
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: midroll-too
        image: 127.0.0.1:33799/index:midroll-too
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: midroll-too-c7xfp
        driftSince: "2026-12-31T12:56:12.536Z"
        verdict: drifted
        reason: new-content
        action: rolling
        failure: null
        message: "A roll is under way (candidate midroll-too-218dd234e81a is not Ready: it is pulling its image or starting), and the next pass continues it; the tag has moved to c95a5ced0bb4, with other content than the pod's 41d763bafc65."
        comparison:
          runningDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
          platform: linux/amd64
          target: sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          targetConfigs:
            - sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          runningConfigs:
            - sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1
          source: ledger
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
        servingDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        hold: null
        health: healthy
        healthReason: null
        failedOperators: []
        after: null
        untested: null
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: pinned
        image: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        mode: roll
        strategy: surge
        serving: true
        registryDigest: null
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: pinned-545bce819e9c
        driftSince: null
        verdict: skipped
        reason: pinned
        action: none
        failure: null
        message: The image is pinned to a digest by admin, so there is nothing to poll.
        comparison: null
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: null
        target: null
        next: null
        waitingFor: null
        enforced: null
        digestMissing: null
        servingDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        hold: null
        health: settling
        healthReason: the catalog has just rolled
        failedOperators: []
        after: null
        untested: null
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        image: 127.0.0.1:33799/index:rolled
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        runningImageID: 127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        pod: rolled-1ef00e669cd2
        driftSince: null
        verdict: in-sync
        reason: same-digest
        action: none
        failure: null
        message: The pod runs the tag's digest c95a5ced0bb4; its controls are not enforced, since a restart of its pod or OLM's own poll pulls the tag; run catalog-poller lock olm/rolled.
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
        gate: impact
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: null
        target: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        next: null
        waitingFor: null
        enforced: false
        digestMissing: null
        servingDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        hold: null
        health: settling
        healthReason: demo is installing
        failedOperators: []
        after: null
        untested: null
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: settled
        image: 127.0.0.1:33799/forgetful:settled
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:a73fcfd0cbb3f267594df1864b753a1237ea20a84ca6ce54148e38f944738545
        runningImageID: 127.0.0.1:33799/forgetful@sha256:18a4cb12ec6f1b5bb8b2933f0fe3bf80651ac1c6d83fe51d3e92657ea290f639
        pod: settled-bgdom
        driftSince: null
        verdict: unverified
        reason: node-agrees
        action: none
        failure: null
        message: Nothing tells what the pod's 18a4cb12ec6f contains, but it is what the node pulls for the tag's a73fcfd0cbb3.
        comparison:
          runningDigest: sha256:18a4cb12ec6f1b5bb8b2933f0fe3bf80651ac1c6d83fe51d3e92657ea290f639
          platform: linux/amd64
          target: sha256:4e92006280ef6d4899aa4c2b5a6af309a9baf67f3c08c0cbea14aa0ed13585e4
          targetConfigs:
            - sha256:4e92006280ef6d4899aa4c2b5a6af309a9baf67f3c08c0cbea14aa0ed13585e4
          runningConfigs: []
          source: null
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: null
        target: sha256:a73fcfd0cbb3f267594df1864b753a1237ea20a84ca6ce54148e38f944738545
        next: null
        waitingFor: null
        enforced: null
        digestMissing: null
        servingDigest: sha256:18a4cb12ec6f1b5bb8b2933f0fe3bf80651ac1c6d83fe51d3e92657ea290f639
        hold: null
        health: healthy
        healthReason: null
        failedOperators: []
        after: null
        untested: null
      - event: catalog.checked
        cluster: main
        kind: ClusterCatalog
        namespace: ""
        name: wide
        image: 127.0.0.1:33799/index:wide
        mode: observe
        strategy: surge
        serving: true
        registryDigest: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
        runningImageID: 127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        pod: null
        driftSince: "2026-12-31T12:56:12.462Z"
        verdict: drifted
        reason: new-content
        action: none
        failure: null
        message: It is only observed, so annotate it with catalog-poller/mode=roll to have it rolled; the tag has moved from c95a5ced0bb4 to cb2a35712912; catalogd should follow within 10 minutes.
        comparison:
          runningDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
          platform: null
          target: sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3
          targetConfigs:
            - sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3
          runningConfigs:
            - sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
          source: ledger
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: null
        target: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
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
history:
  status: 0
  output:
    items:
      - cluster: main
        kind: ClusterCatalog
        namespace: ""
        name: wide
        openedAt: "2026-12-31T12:55:56.994Z"
        closedAt: "2026-12-31T12:56:03.765Z"
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        trigger: cli
        reason: new-content
        outcome: rolled-externally
        attempts: 0
        lastError: null
        impact: null
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: settled
        openedAt: "2026-12-31T12:55:57.033Z"
        closedAt: "2026-12-31T12:55:57.229Z"
        runningImageID: 127.0.0.1:33799/forgetful@sha256:18a4cb12ec6f1b5bb8b2933f0fe3bf80651ac1c6d83fe51d3e92657ea290f639
        registryDigest: sha256:a73fcfd0cbb3f267594df1864b753a1237ea20a84ca6ce54148e38f944738545
        trigger: cli
        reason: unknown-image
        outcome: node-agrees
        attempts: 1
        lastError: null
        impact: null
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        openedAt: "2026-12-31T12:55:58.915Z"
        closedAt: "2026-12-31T12:56:00.676Z"
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        trigger: cli
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact:
          digest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
          result: safe
          summary: "Subscription team-rolled/demo: It upgrades from 1.0.0 to 1.1.0 automatically"
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: broken
        openedAt: "2026-12-31T12:56:03.121Z"
        closedAt: null
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 1
        lastError: "container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image"
        impact: null
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: delayed
        openedAt: "2026-12-31T12:56:03.773Z"
        closedAt: null
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 0
        lastError: null
        impact: null
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: held
        openedAt: "2026-12-31T12:56:03.794Z"
        closedAt: null
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:d9050b8fea2539cae347392d8adca72e7dddb4d13b4725260b817a7555f8e1b1
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 0
        lastError: null
        impact: null
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: pinned
        openedAt: "2026-12-31T12:56:03.801Z"
        closedAt: "2026-12-31T12:56:05.637Z"
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        trigger: cli
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact: null
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: approved
        openedAt: "2026-12-31T12:56:04.119Z"
        closedAt: null
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 0
        lastError: null
        impact:
          digest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
          result: safe
          summary: no Subscription changes
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: gated
        openedAt: "2026-12-31T12:56:04.154Z"
        closedAt: null
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 0
        lastError: null
        impact:
          digest: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
          result: harmful
          summary: "Subscription team-gated/demo: It stays at demo.v1.0.0: nothing on offer in channel stable replaces or skips it, so it gets no more upgrades"
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: pinned
        openedAt: "2026-12-31T12:56:08.000Z"
        closedAt: "2026-12-31T12:56:08.000Z"
        runningImageID: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        registryDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        trigger: pin
        reason: pinned
        outcome: pinned
        attempts: 0
        lastError: null
        impact: null
      - cluster: main
        kind: ClusterCatalog
        namespace: ""
        name: wide
        openedAt: "2026-12-31T12:56:12.462Z"
        closedAt: null
        runningImageID: 127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        registryDigest: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 0
        lastError: null
        impact: null
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: handover
        openedAt: "2026-12-31T12:56:12.500Z"
        closedAt: null
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 1
        lastError: null
        impact: null
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: midroll
        openedAt: "2026-12-31T12:56:12.508Z"
        closedAt: null
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 1
        lastError: null
        impact: null
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: midroll-too
        openedAt: "2026-12-31T12:56:12.536Z"
        closedAt: null
        runningImageID: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        registryDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 1
        lastError: null
        impact: null
hold --all --reason incident --for 48h:
  status: 0
  output:
    items:
      - cluster: main
        kind: null
        namespace: null
        name: null
        held: true
        reason: incident
        until: "2027-01-02T12:56:17.592Z"
        message: Cluster main (state namespace catalog-poller) is on hold until 2027-01-02T12:56:17.592Z (incident).
resume --all:
  status: 0
  output:
    items:
      - cluster: main
        kind: null
        namespace: null
        name: null
        held: false
        reason: null
        until: null
        message: Cluster main (state namespace catalog-poller) is resumed.
resume held:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: held
        held: false
        reason: null
        until: null
        message: olm/held on main is resumed.
unpin pinned:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: pinned
        outcome: changed
        message: It is now back on 127.0.0.1:33799/index:pinned.
        warnings:
          - The new pod, and each restart, serves whatever the tag holds then, whatever a hold or a gate says.
        change:
          apiVersion: operators.coreos.com/v1alpha1
          kind: CatalogSource
          metadata:
            namespace: olm
            name: pinned
          spec:
            image: 127.0.0.1:33799/index:pinned
        removedPods: []
release adopted:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: adopted
        outcome: changed
        message: It is now released.
        warnings:
          - OLM's own poll pulls the tag, whatever a hold or a gate says, and may be due at once.
        change:
          apiVersion: operators.coreos.com/v1alpha1
          kind: CatalogSource
          metadata:
            namespace: olm
            name: adopted
            annotations:
              catalog-poller/mode: null
          spec:
            updateStrategy:
              registryPoll:
                interval: 240m
        removedPods: []
