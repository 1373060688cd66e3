# Recorded from 312d5f7 by record.mjs. Don't edit it.
approve served:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: served
        approved: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        by: admin
        reason: reviewed
        now: false
        message: "Approved sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a for olm/served on main; the next check, or sync, may roll it. Impact: no Subscription changes."
sync:
  status: 1
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: delayed
        image: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: delayed-ezopo
        driftSince: "2030-01-01T00:00:02.305Z"
        verdict: drifted
        reason: new-content
        action: held
        failure: null
        message: It is not rolled because it waits out its rollAfter delay, and rolls at 2030-01-02T00:00:01.894Z; the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec.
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
        rollsAt: "2030-01-02T00:00:01.894Z"
        unchecked: null
        heldBy: timing
        follow: 127.0.0.1:39079/index:delayed
        target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        next: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        waitingFor: it waits out its rollAfter delay, and rolls at 2030-01-02T00:00:01.894Z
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
        kind: CatalogSource
        namespace: olm
        name: harmed
        image: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
        runningImageID: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: harmed-lhfb2
        driftSince: "2030-01-01T00:00:02.437Z"
        verdict: drifted
        reason: new-content
        action: held
        failure: null
        message: "It is not rolled because its impact gate holds it (Subscription team-harmed/demo: It stays at demo.v1.0.0: nothing on offer in channel stable replaces or skips it, so it gets no more upgrades); see catalog-poller diff, and release it with catalog-poller approve; the tag has moved to cb2a35712912, with other content than the pod's 18f91fdd67ec."
        comparison:
          runningDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          platform: linux/amd64
          target: sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3
          targetConfigs:
            - sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3
          runningConfigs:
            - sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
          source: ledger
        mirror: null
        gate: impact
        impact:
          digest: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
          result: harmful
          summary: "Subscription team-harmed/demo: It stays at demo.v1.0.0: nothing on offer in channel stable replaces or skips it, so it gets no more upgrades"
        rollsAt: null
        unchecked: null
        heldBy: gate
        follow: 127.0.0.1:39079/index:harmed
        target: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
        next: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
        waitingFor: "its impact gate holds it (Subscription team-harmed/demo: It stays at demo.v1.0.0: nothing on offer in channel stable replaces or skips it, so it gets no more upgrades); see catalog-poller diff, and release it with catalog-poller approve"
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
        kind: CatalogSource
        namespace: olm
        name: served
        image: 127.0.0.1:39079/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:39079/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        pod: served-6e02a61ffb31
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
        gate: manual
        impact:
          digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          result: safe
          summary: no Subscription changes
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: 127.0.0.1:39079/index:served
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
        kind: CatalogSource
        namespace: olm
        name: unseen
        image: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: unseen-i8k0d
        driftSince: "2030-01-01T00:00:02.331Z"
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
        follow: 127.0.0.1:39079/index:unseen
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
  notifications:
    - event: rolled
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: served
      image: 127.0.0.1:39079/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
      follow: 127.0.0.1:39079/index:served
      target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
      message: "127.0.0.1:39079/index:served went from 18f91fdd67ec to 54fb162d0901. Impact: no Subscription changes."
      episode:
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: served
        openedAt: "2030-01-01T00:00:02.330Z"
        closedAt: "2030-01-01T00:00:07.550Z"
        runningImageID: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        trigger: cli
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact:
          digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          result: safe
          summary: no Subscription changes
