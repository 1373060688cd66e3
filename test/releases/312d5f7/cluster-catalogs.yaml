# Recorded from 312d5f7 by record.mjs. Don't edit it.
lock clustercatalog/locked --reason policy:
  status: 0
  output:
    items:
      - cluster: main
        kind: ClusterCatalog
        namespace: ""
        name: locked
        outcome: changed
        message: It is now locked on 127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381, following 127.0.0.1:42473/index:locked.
        warnings:
          - Only a poller updates a locked catalog, so keep one running with the role catalog-poller-lock-v1, or run sync.
        change:
          apiVersion: olm.operatorframework.io/v1
          kind: ClusterCatalog
          metadata:
            name: locked
            annotations:
              catalog-poller/follow: 127.0.0.1:42473/index:locked
          spec:
            source:
              image:
                ref: 127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
                pollIntervalMinutes: null
        removedPods: []
sync:
  status: 0
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: ClusterCatalog
        namespace: ""
        name: failed
        image: 127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        runningImageID: 127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: null
        driftSince: null
        verdict: in-sync
        reason: same-digest
        action: none
        failure: null
        message: It serves the tag's digest 18f91fdd67ec.
        comparison:
          runningDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          platform: null
          target: null
          targetConfigs:
            - sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
          runningConfigs:
            - sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
          source: tag
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: 127.0.0.1:42473/index:failed
        target: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        next: null
        waitingFor: null
        enforced: true
        digestMissing: false
        servingDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
        name: locked
        image: 127.0.0.1:42473/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:42473/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        pod: null
        driftSince: null
        verdict: in-sync
        reason: same-digest
        action: rolled
        failure: null
        message: Rolled to 54fb162d0901.
        comparison:
          runningDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          platform: null
          target: null
          targetConfigs:
            - sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          runningConfigs:
            - sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          source: tag
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: 127.0.0.1:42473/index:locked
        target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        next: null
        waitingFor: null
        enforced: true
        digestMissing: false
        servingDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        hold: null
        health: settling
        healthReason: the catalog has just rolled
        failedOperators: []
        after: null
        untested: null
      - event: catalog.checked
        cluster: main
        kind: ClusterCatalog
        namespace: ""
        name: tagged
        image: 127.0.0.1:42473/index:tagged
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:42473/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        pod: null
        driftSince: null
        verdict: in-sync
        reason: same-digest
        action: rolled
        failure: null
        message: Rolled to 54fb162d0901.
        comparison:
          runningDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          platform: null
          target: null
          targetConfigs:
            - sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          runningConfigs:
            - sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          source: tag
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: null
        target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        next: null
        waitingFor: null
        enforced: null
        digestMissing: null
        servingDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        hold: null
        health: settling
        healthReason: the catalog has just rolled
        failedOperators: []
        after: null
        untested: null
  notifications:
    - event: rolled
      cluster: main
      kind: ClusterCatalog
      namespace: ""
      name: tagged
      image: 127.0.0.1:42473/index:tagged
      follow: null
      target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
      message: 127.0.0.1:42473/index:tagged went from 18f91fdd67ec to 54fb162d0901.
      episode:
        cluster: main
        kind: ClusterCatalog
        namespace: ""
        name: tagged
        openedAt: "2030-01-01T00:00:01.219Z"
        closedAt: "2030-01-01T00:00:01.392Z"
        runningImageID: 127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        trigger: cli
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact: null
    - event: rolled
      cluster: main
      kind: ClusterCatalog
      namespace: ""
      name: locked
      image: 127.0.0.1:42473/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
      follow: 127.0.0.1:42473/index:locked
      target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
      message: 127.0.0.1:42473/index:locked went from 18f91fdd67ec to 54fb162d0901.
      episode:
        cluster: main
        kind: ClusterCatalog
        namespace: ""
        name: locked
        openedAt: "2030-01-01T00:00:01.210Z"
        closedAt: "2030-01-01T00:00:01.486Z"
        runningImageID: 127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        trigger: cli
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact: null
history clustercatalog/locked --served:
  status: 0
  output:
    items:
      - cluster: main
        kind: ClusterCatalog
        namespace: ""
        name: locked
        digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        from: "2030-01-01T00:00:00.265Z"
        until: "2030-01-01T00:00:01.486Z"
        cause: first-seen
        by: null
        reason: null
        health: healthy
      - cluster: main
        kind: ClusterCatalog
        namespace: ""
        name: locked
        digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        from: "2030-01-01T00:00:01.486Z"
        until: "2030-01-01T00:15:01.889Z"
        cause: roll
        by: null
        reason: null
        health: healthy
      - cluster: main
        kind: ClusterCatalog
        namespace: ""
        name: locked
        digest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
        from: "2030-01-01T00:15:01.889Z"
        until: null
        cause: roll
        by: null
        reason: null
        health: settling
