# Recorded from 312d5f7 by record.mjs. Don't edit it.
sync asked --timeout 2s:
  status: 1
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: ClusterCatalog
        namespace: ""
        name: asked
        image: 127.0.0.1:33949/index:asked
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: null
        driftSince: "2030-01-01T00:00:00.553Z"
        verdict: drifted
        reason: new-content
        action: rolling
        failure: null
        message: A roll is under way (catalogd is unpacking it), and the next pass continues it; the tag has moved from 18f91fdd67ec to 54fb162d0901; catalogd should follow within 240 minutes.
        comparison:
          runningDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          platform: null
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
        follow: null
        target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        next: null
        waitingFor: null
        enforced: null
        digestMissing: null
        servingDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        hold: null
        health: healthy
        healthReason: null
        failedOperators: []
        after: null
        untested: null
sync unpacking --timeout 2s:
  status: 1
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: ClusterCatalog
        namespace: ""
        name: unpacking
        image: 127.0.0.1:33949/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: null
        driftSince: "2030-01-01T00:00:02.734Z"
        verdict: pending
        reason: no-pod
        action: rolling
        failure: null
        message: A roll is under way (catalogd is unpacking it), and the next pass continues it; the digest in its spec is not served yet.
        comparison: null
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: 127.0.0.1:33949/index:unpacking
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
sync starting --timeout 2s:
  status: 1
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: starting
        image: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: starting-qqi4n
        driftSince: "2030-01-01T00:00:06.749Z"
        verdict: drifted
        reason: new-content
        action: rolling
        failure: null
        message: "A roll is under way (candidate starting-ab125cfff39b is not Ready: it is pulling its image or starting), and the next pass continues it; the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec."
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
        follow: 127.0.0.1:33949/index:starting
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
sync swapping --timeout 2s:
  status: 1
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: swapping
        image: 127.0.0.1:33949/index:swapping
        mode: roll
        strategy: olm
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: swapping-x88q1
        driftSince: "2030-01-01T00:00:08.935Z"
        verdict: drifted
        reason: new-content
        action: rolling
        failure: null
        message: A roll is under way (OLM has not polled yet), and the next pass continues it; the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec.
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
        follow: null
        target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        next: null
        waitingFor: null
        enforced: null
        digestMissing: null
        servingDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        hold: null
        health: healthy
        healthReason: null
        failedOperators: []
        after: null
        untested: null
