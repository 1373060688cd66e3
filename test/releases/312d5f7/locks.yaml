# Recorded from 312d5f7 by record.mjs. Don't edit it.
lock rolled --reason policy:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        outcome: changed
        message: It is now locked on 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381, following 127.0.0.1:33089/index:rolled.
        warnings:
          - Only a poller updates a locked catalog, so keep one running with the role catalog-poller-lock, or run sync.
        change:
          apiVersion: operators.coreos.com/v1alpha1
          kind: CatalogSource
          metadata:
            namespace: olm
            name: rolled
            annotations:
              catalog-poller/follow: 127.0.0.1:33089/index:rolled
          spec:
            image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
            updateStrategy: null
        removedPods: []
pin pinned --reason audit:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: pinned
        outcome: changed
        message: It is now pinned to 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381.
        warnings:
          - "Operators that were already upgraded stay so: a pin changes only what the catalog offers."
        change:
          apiVersion: operators.coreos.com/v1alpha1
          kind: CatalogSource
          metadata:
            namespace: olm
            name: pinned
            annotations:
              catalog-poller/pinned: '{"original":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","pinned":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","ran":null,"by":"admin","reason":"audit"}'
        removedPods: []
sync rolled-back:
  status: 1
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled-back
        image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
        runningImageID: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: rolled-back-2ee733980a2f
        driftSince: "2030-01-01T00:05:13.705Z"
        verdict: drifted
        reason: new-content
        action: backoff
        failure: rolled-back
        message: "The last roll failed: it stopped serving after its roll (container registry-server exited with code 1 (catalog crashing is broken: cannot load the catalog)); push a fix, or approve it to try again; the tag has moved to 3ec259878b54, with other content than the pod's 18f91fdd67ec."
        comparison:
          runningDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          platform: linux/amd64
          target: sha256:3a51d2961b398072fd75afc663fce749a35beed243618c340ac23b0d88ad0d73
          targetConfigs:
            - sha256:3a51d2961b398072fd75afc663fce749a35beed243618c340ac23b0d88ad0d73
          runningConfigs:
            - sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
          source: ledger
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: backoff
        follow: 127.0.0.1:33089/index:rolled-back
        target: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
        next: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
        waitingFor: this content has already failed
        enforced: true
        digestMissing: false
        servingDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        hold: null
        health: settling
        healthReason: the catalog has just rolled
        failedOperators: []
        after: null
        untested: null
  notifications:
    - event: rolled-back
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: rolled-back
      image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
      follow: 127.0.0.1:33089/index:rolled-back
      target: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
      message: "The new content stopped serving after its roll: container registry-server exited with code 1 (catalog crashing is broken: cannot load the catalog). The catalog goes back to sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381. Push a fix, or approve sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b to try it again."
      episode:
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled-back
        openedAt: "2030-01-01T00:05:13.705Z"
        closedAt: null
        runningImageID: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        registryDigest: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 0
        lastError: null
        impact: null
sync rolled:
  status: 0
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        image: 127.0.0.1:33089/index@sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
        runningImageID: 127.0.0.1:33089/index@sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
        pod: rolled-6db21b2c54ec
        driftSince: null
        verdict: in-sync
        reason: same-digest
        action: rolled
        failure: null
        message: Rolled to 391a788af534.
        comparison:
          runningDigest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
          platform: null
          target: null
          targetConfigs:
            - sha256:3bf2e4da3d326a96024bf5fd076aa4427d560ee09a955d8e203a679459374a46
          runningConfigs:
            - sha256:3bf2e4da3d326a96024bf5fd076aa4427d560ee09a955d8e203a679459374a46
          source: tag
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: 127.0.0.1:33089/index:rolled
        target: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
        next: null
        waitingFor: null
        enforced: true
        digestMissing: false
        servingDigest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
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
      name: rolled
      image: 127.0.0.1:33089/index@sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
      follow: 127.0.0.1:33089/index:rolled
      target: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
      message: 127.0.0.1:33089/index:rolled went from 54fb162d0901 to 391a788af534.
      episode:
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        openedAt: "2030-01-01T00:20:16.655Z"
        closedAt: "2030-01-01T00:20:18.600Z"
        runningImageID: 127.0.0.1:33089/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        registryDigest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
        trigger: cli
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact: null
pin previous --to previous --reason regression:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: previous
        outcome: changed
        message: It is now pinned to 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381.
        warnings:
          - "Operators that were already upgraded stay so: a pin changes only what the catalog offers."
        change:
          apiVersion: operators.coreos.com/v1alpha1
          kind: CatalogSource
          metadata:
            namespace: olm
            name: previous
            annotations:
              catalog-poller/pinned: '{"original":"127.0.0.1:33089/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","pinned":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","ran":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","by":"admin","reason":"regression"}'
          spec:
            image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        removedPods: []
sync failed:
  status: 1
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: failed
        image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d
        runningImageID: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: failed-ezopo
        driftSince: "2030-01-01T00:35:31.521Z"
        verdict: drifted
        reason: new-content
        action: failed
        failure: crashed
        message: "The roll failed: container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image; next try at 2030-01-01T00:40:31.733Z, or at once on a new push; the tag has moved to 4b1625003e86, with other content than the pod's 18f91fdd67ec."
        comparison:
          runningDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          platform: linux/amd64
          target: sha256:e18cc4e66f1e2329ea07b2ccfba4b4139f9ade2f8f1c84bbdcf2b562c7e0b031
          targetConfigs:
            - sha256:e18cc4e66f1e2329ea07b2ccfba4b4139f9ade2f8f1c84bbdcf2b562c7e0b031
          runningConfigs:
            - sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
          source: ledger
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: backoff
        follow: 127.0.0.1:33089/index:failed
        target: sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d
        next: sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d
        waitingFor: this content has already failed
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
    - event: roll-failed
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: failed
      image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
      follow: 127.0.0.1:33089/index:failed
      target: sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d
      message: "container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image."
      episode:
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: failed
        openedAt: "2030-01-01T00:35:31.521Z"
        closedAt: null
        runningImageID: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        registryDigest: sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d
        trigger: cli
        reason: new-content
        outcome: open
        attempts: 1
        lastError: "container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image"
        impact: null
history rolled:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        openedAt: "2030-01-01T00:00:06.765Z"
        closedAt: "2030-01-01T00:00:08.792Z"
        runningImageID: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        trigger: cli
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact: null
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        openedAt: "2030-01-01T00:20:16.655Z"
        closedAt: "2030-01-01T00:20:18.600Z"
        runningImageID: 127.0.0.1:33089/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        registryDigest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
        trigger: cli
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact: null
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        openedAt: "2030-01-01T00:35:26.604Z"
        closedAt: "2030-01-01T00:35:28.652Z"
        runningImageID: 127.0.0.1:33089/index@sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
        registryDigest: sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
        trigger: cli
        reason: new-content
        outcome: rolled
        attempts: 1
        lastError: null
        impact: null
history --served:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: failed
        digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        from: "2030-01-01T00:00:00.000Z"
        until: null
        cause: first-seen
        by: null
        reason: null
        health: healthy
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: pinned
        digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        from: "2030-01-01T00:00:00.000Z"
        until: null
        cause: first-seen
        by: null
        reason: null
        health: healthy
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: previous
        digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        from: "2030-01-01T00:00:00.000Z"
        until: "2030-01-01T00:00:07.022Z"
        cause: first-seen
        by: null
        reason: null
        health: healthy
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        from: "2030-01-01T00:00:00.000Z"
        until: "2030-01-01T00:00:07.232Z"
        cause: first-seen
        by: null
        reason: null
        health: healthy
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled-back
        digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        from: "2030-01-01T00:00:00.000Z"
        until: "2030-01-01T00:00:07.051Z"
        cause: first-seen
        by: null
        reason: null
        health: healthy
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: watched
        digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        from: "2030-01-01T00:00:00.000Z"
        until: "2030-01-01T00:35:27.005Z"
        cause: first-seen
        by: null
        reason: null
        health: healthy
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: previous
        digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        from: "2030-01-01T00:00:07.022Z"
        until: "2030-01-01T00:20:21.000Z"
        cause: roll
        by: null
        reason: null
        health: settling
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled-back
        digest: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
        from: "2030-01-01T00:00:07.051Z"
        until: "2030-01-01T00:05:12.121Z"
        cause: roll
        by: null
        reason: null
        health: failed
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        from: "2030-01-01T00:00:07.232Z"
        until: "2030-01-01T00:20:16.944Z"
        cause: roll
        by: null
        reason: null
        health: healthy
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled-back
        digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        from: "2030-01-01T00:05:12.121Z"
        until: null
        cause: rollback
        by: null
        reason: "container registry-server exited with code 1 (catalog crashing is broken: cannot load the catalog)"
        health: healthy
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        digest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
        from: "2030-01-01T00:20:16.944Z"
        until: "2030-01-01T00:35:27.004Z"
        cause: roll
        by: null
        reason: null
        health: healthy
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: previous
        digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        from: "2030-01-01T00:20:21.000Z"
        until: null
        cause: pin
        by: admin
        reason: regression
        health: healthy
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        digest: sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
        from: "2030-01-01T00:35:27.004Z"
        until: null
        cause: roll
        by: null
        reason: null
        health: settling
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: watched
        digest: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
        from: "2030-01-01T00:35:27.005Z"
        until: null
        cause: roll
        by: null
        reason: null
        health: settling
unpin pinned:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: pinned
        outcome: changed
        message: It is now back to following 127.0.0.1:33089/index:pinned, through the checks.
        warnings: []
        change:
          apiVersion: operators.coreos.com/v1alpha1
          kind: CatalogSource
          metadata:
            namespace: olm
            name: pinned
            annotations:
              catalog-poller/pinned: null
        removedPods: []
unlock rolled:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: rolled
        outcome: changed
        message: It is now unlocked, on 127.0.0.1:33089/index:rolled.
        warnings:
          - OLM's own poll pulls the tag, whatever a hold or a gate says, and may be due at once.
          - The new pod, and each restart, serves whatever the tag holds then, whatever a hold or a gate says.
        change:
          apiVersion: operators.coreos.com/v1alpha1
          kind: CatalogSource
          metadata:
            namespace: olm
            name: rolled
            annotations:
              catalog-poller/follow: null
          spec:
            image: 127.0.0.1:33089/index:rolled
            updateStrategy:
              registryPoll:
                interval: 240m
        removedPods: []
