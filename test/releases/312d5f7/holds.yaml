# Recorded from 312d5f7 by record.mjs. Don't edit it.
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
        until: "2030-01-03T00:00:01.878Z"
        message: olm/held on main is on hold until 2030-01-03T00:00:01.878Z (freeze).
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
        until: "2030-01-03T00:00:02.472Z"
        message: Cluster main (state namespace catalog-poller) is on hold until 2030-01-03T00:00:02.472Z (incident).
sync:
  status: 1
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: adopted
        image: 127.0.0.1:45945/index:adopted
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: adopted-bqtez
        driftSince: "2030-01-01T00:00:03.430Z"
        verdict: drifted
        reason: new-content
        action: held
        failure: null
        message: It is not rolled because the whole cluster is on hold until 2030-01-03T00:00:02.472Z (incident); the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec.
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
        heldBy: hold
        follow: null
        target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        next: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        waitingFor: the whole cluster is on hold until 2030-01-03T00:00:02.472Z (incident)
        enforced: null
        digestMissing: null
        servingDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        hold: the whole cluster is on hold until 2030-01-03T00:00:02.472Z (incident)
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
        image: 127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        runningImageID: 127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        pod: held-ezopo
        driftSince: "2030-01-01T00:00:03.458Z"
        verdict: drifted
        reason: new-content
        action: held
        failure: null
        message: It is not rolled because it is on hold until 2030-01-03T00:00:01.878Z (freeze); the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec.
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
        heldBy: hold
        follow: 127.0.0.1:45945/index:held
        target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        next: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        waitingFor: it is on hold until 2030-01-03T00:00:01.878Z (freeze)
        enforced: true
        digestMissing: false
        servingDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        hold: it is on hold until 2030-01-03T00:00:01.878Z (freeze)
        health: healthy
        healthReason: null
        failedOperators: []
        after: null
        untested: null
