# Recorded from 312d5f7 by record.mjs. Don't edit it.
sync delivered:
  status: 0
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: delivered
        image: 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        pod: delivered-6e02a61ffb31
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
        follow: 127.0.0.1:40355/index:delivered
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
  notifications:
    - event: rolled
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: delivered
      image: 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
      follow: 127.0.0.1:40355/index:delivered
      target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
      message: 127.0.0.1:40355/index:delivered went from 18f91fdd67ec to 54fb162d0901.
      episode:
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: delivered
        openedAt: "2030-01-01T00:00:00.769Z"
        closedAt: "2030-01-01T00:00:02.525Z"
        runningImageID: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        trigger: cli
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact: null
