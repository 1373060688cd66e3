# Recorded from 312d5f7 by record.mjs. Don't edit it.
sync --cluster staging:
  status: 0
  output:
    items:
      - event: catalog.checked
        cluster: staging
        kind: CatalogSource
        namespace: olm
        name: failing
        image: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        pod: failing-267109373f26
        driftSince: null
        verdict: in-sync
        reason: same-digest
        action: none
        failure: null
        message: "The operator team-failing/demo failed: OLM installs nothing in a namespace with no OperatorGroup, and its Subscriptions show no error (team-failing has no OperatorGroup); run catalog-poller doctor demo -n team-failing; the pod runs the tag's digest 54fb162d0901."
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
        follow: 127.0.0.1:38693/index:failing
        target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        next: null
        waitingFor: null
        enforced: true
        digestMissing: false
        servingDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        hold: null
        health: failed
        healthReason: demo failed
        failedOperators:
          - namespace: team-failing
            name: demo
            package: demo
            message: "team-failing/demo failed: OLM installs nothing in a namespace with no OperatorGroup, and its Subscriptions show no error (team-failing has no OperatorGroup)."
            excused: false
        after: null
        untested: null
      - event: catalog.checked
        cluster: staging
        kind: CatalogSource
        namespace: olm
        name: soaking
        image: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        pod: soaking-6e02a61ffb31
        driftSince: null
        verdict: in-sync
        reason: same-digest
        action: none
        failure: null
        message: The pod runs the tag's digest 54fb162d0901.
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
        follow: 127.0.0.1:38693/index:soaking
        target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        next: null
        waitingFor: null
        enforced: true
        digestMissing: false
        servingDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        hold: null
        health: healthy
        healthReason: null
        failedOperators: []
        after: null
        untested: null
  notifications:
    - event: health-failed
      cluster: staging
      kind: CatalogSource
      namespace: olm
      name: failing
      image: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
      follow: 127.0.0.1:38693/index:failing
      target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
      message: "The operator team-failing/demo failed: OLM installs nothing in a namespace with no OperatorGroup, and its Subscriptions show no error (team-failing has no OperatorGroup); run catalog-poller doctor demo -n team-failing. The catalog is on 54fb162d0901."
      episode:
        cluster: staging
        kind: CatalogSource
        namespace: olm
        name: failing
        openedAt: "2030-01-01T00:05:02.075Z"
        closedAt: "2030-01-01T00:05:03.860Z"
        runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        trigger: cli
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact: null
status --cluster production:
  status: 1
  output:
    items:
      - event: catalog.checked
        cluster: production
        kind: CatalogSource
        namespace: olm
        name: failing
        image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: failing-9qlw3
        driftSince: "2030-01-01T00:05:02.115Z"
        verdict: drifted
        reason: new-content
        action: held
        failure: null
        message: It is not rolled because it waits for staging, where demo failed; the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec.
        comparison:
          runningDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          platform: linux/amd64
          target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          targetConfigs:
            - sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          runningConfigs:
            - sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
          source: ledger
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: after
        follow: 127.0.0.1:38693/index:failing
        target: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        next: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        waitingFor: staging, where demo failed
        enforced: true
        digestMissing: false
        servingDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        hold: null
        health: healthy
        healthReason: null
        failedOperators: []
        after:
          - staging
        untested: []
      - event: catalog.checked
        cluster: production
        kind: CatalogSource
        namespace: olm
        name: gated
        image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: gated-az9nw
        driftSince: "2030-01-01T00:05:02.235Z"
        verdict: drifted
        reason: new-content
        action: held
        failure: null
        message: "It is not rolled because it awaits approval at its manual gate; see catalog-poller diff, and release it with catalog-poller approve (impact, for information only: no Subscription changes); the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec."
        comparison:
          runningDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          platform: linux/amd64
          target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          targetConfigs:
            - sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          runningConfigs:
            - sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
          source: ledger
        mirror: null
        gate: manual
        impact:
          digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          result: safe
          summary: no Subscription changes
        rollsAt: null
        unchecked: null
        heldBy: gate
        follow: 127.0.0.1:38693/index:gated
        target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        next: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        waitingFor: "it awaits approval at its manual gate; see catalog-poller diff, and release it with catalog-poller approve (impact, for information only: no Subscription changes)"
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
        cluster: production
        kind: CatalogSource
        namespace: olm
        name: observed
        image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        mode: observe
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: observed-7qed7
        driftSince: "2030-01-01T00:05:02.027Z"
        verdict: drifted
        reason: new-content
        action: none
        failure: null
        message: It is only observed, so set spec.image to 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a; the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec.
        comparison:
          runningDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          platform: linux/amd64
          target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          targetConfigs:
            - sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          runningConfigs:
            - sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
          source: ledger
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: 127.0.0.1:38693/index:observed
        target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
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
        cluster: production
        kind: CatalogSource
        namespace: olm
        name: soaking
        image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: soaking-bqtez
        driftSince: "2030-01-01T00:05:02.115Z"
        verdict: drifted
        reason: new-content
        action: held
        failure: null
        message: It is not rolled because it waits for staging, until 02:08 UTC; the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec.
        comparison:
          runningDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          platform: linux/amd64
          target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          targetConfigs:
            - sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          runningConfigs:
            - sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
          source: ledger
        mirror: null
        gate: null
        impact: null
        rollsAt: "2030-01-01T02:07:06.274Z"
        unchecked: null
        heldBy: after
        follow: 127.0.0.1:38693/index:soaking
        target: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        next: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        waitingFor: staging, until 02:08 UTC
        enforced: true
        digestMissing: false
        servingDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        hold: null
        health: healthy
        healthReason: null
        failedOperators: []
        after:
          - staging
        untested: []
      - event: catalog.checked
        cluster: production
        kind: CatalogSource
        namespace: olm
        name: windowed
        image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: windowed-e84yl
        driftSince: "2030-01-01T00:05:02.028Z"
        verdict: drifted
        reason: new-content
        action: held
        failure: null
        message: It is not rolled because it waits for its window (0 0 29 2 *; 1h; UTC), and rolls at 2032-02-29T00:00:00.000Z; the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec.
        comparison:
          runningDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          platform: linux/amd64
          target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          targetConfigs:
            - sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
          runningConfigs:
            - sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
          source: ledger
        mirror: null
        gate: null
        impact: null
        rollsAt: "2032-02-29T00:00:00.000Z"
        unchecked: null
        heldBy: timing
        follow: 127.0.0.1:38693/index:windowed
        target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        next: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        waitingFor: it waits for its window (0 0 29 2 *; 1h; UTC), and rolls at 2032-02-29T00:00:00.000Z
        enforced: true
        digestMissing: false
        servingDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        hold: null
        health: healthy
        healthReason: null
        failedOperators: []
        after: null
        untested: null
operators:
  status: 1
  output:
    items:
      - cluster: staging
        kind: Subscription
        namespace: team-failing
        installNamespace: team-failing
        name: demo
        package: demo
        channel: stable
        installed:
          name: demo.v1.0.0
          version: 1.0.0
        catalog: olm/failing
        catalogs:
          - olm/failing
        health: failed
        deprecated: null
        message: "It failed: demo.v1.0.0 is Failed (InstallCheckFailed)."
      - cluster: staging
        kind: Subscription
        namespace: team-soaking
        installNamespace: team-soaking
        name: demo
        package: demo
        channel: stable
        installed:
          name: demo.v1.0.0
          version: 1.0.0
        catalog: olm/soaking
        catalogs:
          - olm/soaking
        health: healthy
        deprecated: null
        message: null
      - cluster: production
        kind: Subscription
        namespace: team-failing
        installNamespace: team-failing
        name: demo
        package: demo
        channel: stable
        installed:
          name: demo.v1.0.0
          version: 1.0.0
        catalog: olm/failing
        catalogs:
          - olm/failing
        health: healthy
        deprecated: null
        message: null
      - cluster: production
        kind: Subscription
        namespace: team-soaking
        installNamespace: team-soaking
        name: demo
        package: demo
        channel: stable
        installed:
          name: demo.v1.0.0
          version: 1.0.0
        catalog: olm/soaking
        catalogs:
          - olm/soaking
        health: healthy
        deprecated: null
        message: null
