# Recorded from 312d5f7 by record.mjs. Don't edit it.
time: "2030-01-01T00:15:03.093Z"
registry: 127.0.0.1:42473
tags:
  tagged: v2
  locked: v3
  failed: broken
settings:
  - name: main
    mode: roll
clusters:
  main:
    running: {}
    catalogsources: []
    clustercatalogs:
      - metadata:
          name: failed
          annotations:
            catalog-poller/follow: 127.0.0.1:42473/index:failed
          uid: 00000000-0000-4000-8000-000000000005
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 3
          resourceVersion: "47"
        spec:
          source:
            type: Image
            image:
              ref: 127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: olm.operatorframework.io/v1
        kind: ClusterCatalog
        status:
          lastUnpacked: "2030-01-01T00:00:00Z"
          resolvedSource:
            type: Image
            image:
              ref: 127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          conditions:
            - type: Progressing
              status: "True"
              reason: Succeeded
              message: unpacked
              lastTransitionTime: "2030-01-01T00:00:00Z"
              observedGeneration: 3
            - type: Serving
              status: "True"
              reason: Available
              message: serving
              lastTransitionTime: "2030-01-01T00:00:00Z"
              observedGeneration: 3
      - metadata:
          name: locked
          annotations:
            catalog-poller/follow: 127.0.0.1:42473/index:locked
            catalog-poller/locked: '{"image":"127.0.0.1:42473/index:locked","pollIntervalMinutes":240}'
            catalog-poller/edited: '{"at":"2030-01-01T00:00:00.644Z","generation":2,"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","provenance":{"cause":"lock","by":"admin","reason":"policy"}}'
          uid: 00000000-0000-4000-8000-000000000004
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 4
          resourceVersion: "37"
        spec:
          source:
            type: Image
            image:
              ref: 127.0.0.1:42473/index@sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
        apiVersion: olm.operatorframework.io/v1
        kind: ClusterCatalog
        status:
          lastUnpacked: "2030-01-01T00:15:01Z"
          resolvedSource:
            type: Image
            image:
              ref: 127.0.0.1:42473/index@sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
          conditions:
            - type: Progressing
              status: "True"
              reason: Succeeded
              message: unpacked
              lastTransitionTime: "2030-01-01T00:00:00Z"
              observedGeneration: 4
            - type: Serving
              status: "True"
              reason: Available
              message: serving
              lastTransitionTime: "2030-01-01T00:00:00Z"
              observedGeneration: 4
      - metadata:
          name: tagged
          annotations:
            catalog-poller/mode: roll
          uid: 00000000-0000-4000-8000-000000000003
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "23"
        spec:
          source:
            type: Image
            image:
              ref: 127.0.0.1:42473/index:tagged
              pollIntervalMinutes: 240
        apiVersion: olm.operatorframework.io/v1
        kind: ClusterCatalog
        status:
          resolvedSource:
            type: Image
            image:
              ref: 127.0.0.1:42473/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          conditions:
            - type: Progressing
              status: "True"
              reason: Succeeded
              message: unpacked
              lastTransitionTime: "2030-01-01T00:00:00Z"
              observedGeneration: 1
            - type: Serving
              status: "True"
              reason: Available
              message: serving
              lastTransitionTime: "2030-01-01T00:00:00Z"
              observedGeneration: 1
          lastUnpacked: "2030-01-01T00:00:01Z"
    pods: []
    subscriptions: []
    clusterserviceversions: []
    configmaps:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: clustercatalog.failed
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: ""
          resourceVersion: "49"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000000a
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"failed","uid":"00000000-0000-4000-8000-000000000005"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","images":[{"platform":null,"manifest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","config":"sha256:e18cc4e66f1e2329ea07b2ccfba4b4139f9ade2f8f1c84bbdcf2b562c7e0b031"}]}],"backoff":[{"target":"sha256:e18cc4e66f1e2329ea07b2ccfba4b4139f9ade2f8f1c84bbdcf2b562c7e0b031","failures":1,"retryAt":"2030-01-01T00:20:02.296Z","code":"unpack-failed","message":"catalogd says Retrying: error storing fbc: catalog broken does not parse; the spec goes back to 18f91fdd67ec","digest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","approval":"null "}],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:15:01.867Z","closedAt":null,"runningImageID":"127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","trigger":"cli","reason":"new-content","outcome":"open","attempts":1,"lastError":"catalogd says Retrying: error storing fbc: catalog broken does not parse; the spec goes back to 18f91fdd67ec","podUID":"127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lastAttempt":"2030-01-01T00:15:02.125Z","heldBy":"backoff","told":["roll-failed"]}],"handover":null,"queued":false,"sighted":{"target":"sha256:e18cc4e66f1e2329ea07b2ccfba4b4139f9ade2f8f1c84bbdcf2b562c7e0b031","at":"2030-01-01T00:15:01.867Z"},"attempts":[{"id":"2030-01-01T00:15:02.125Z","image":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","approval":"null ","at":"2030-01-01T00:15:02.125Z"}],"running":"127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","seen":[{"digest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","at":"2030-01-01T00:15:01.867Z"}],"written":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","provenance":{"cause":"rollback","by":null,"reason":"catalogd says Retrying: error storing fbc: catalog broken does not parse"}}},"health":{"status":"healthy","at":"2030-01-01T00:00:00.231Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.231Z","offeredAt":"2030-01-01T00:00:00.259Z","healthyAt":"2030-01-01T00:00:00.231Z"}]},"served":{"key":" 127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.260Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: clustercatalog.locked
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: ""
          resourceVersion: "40"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000000b
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"locked","uid":"00000000-0000-4000-8000-000000000004"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]},{"digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","images":[{"platform":null,"manifest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","config":"sha256:3bf2e4da3d326a96024bf5fd076aa4427d560ee09a955d8e203a679459374a46"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:01.210Z","closedAt":"2030-01-01T00:00:01.486Z","runningImageID":"127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lastAttempt":"2030-01-01T00:00:01.471Z","told":["rolled"]},{"openedAt":"2030-01-01T00:15:01.874Z","closedAt":"2030-01-01T00:15:01.889Z","runningImageID":"127.0.0.1:42473/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","registryDigest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":0,"lastError":null,"podUID":"127.0.0.1:42473/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","lastAttempt":null,"told":["rolled"]}],"handover":null,"queued":false,"attempts":[{"id":"2030-01-01T00:15:01.874Z","image":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","approval":"null ","at":"2030-01-01T00:15:01.874Z"}],"running":"127.0.0.1:42473/index@sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","lock":{"tag":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","seen":[{"digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","at":"2030-01-01T00:15:01.874Z"}],"written":{"digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","provenance":{"cause":"roll","by":null,"reason":null}},"watch":{"digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","content":"sha256:3bf2e4da3d326a96024bf5fd076aa4427d560ee09a955d8e203a679459374a46","good":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","until":"2030-01-01T00:25:01.888Z"}},"health":{"status":"settling","at":"2030-01-01T00:15:01.830Z","digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","since":"2030-01-01T00:15:01.830Z","before":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","status":"healthy"},"failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.231Z","healthyAt":"2030-01-01T00:00:00.231Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","servedAt":"2030-01-01T00:00:01.170Z","offeredAt":"2030-01-01T00:00:01.210Z","healthyAt":"2030-01-01T00:15:01.830Z"},{"digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","servedAt":"2030-01-01T00:15:01.830Z","offeredAt":"2030-01-01T00:15:01.874Z"}]},"served":{"key":" 127.0.0.1:42473/index@sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","from":"2030-01-01T00:15:01.889Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: clustercatalog.tagged
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: ""
          resourceVersion: "33"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000000d
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"tagged","uid":"00000000-0000-4000-8000-000000000003"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:01.219Z","closedAt":"2030-01-01T00:00:01.392Z","runningImageID":"127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lastAttempt":"2030-01-01T00:00:01.219Z","told":["rolled"]}],"handover":null,"queued":false,"attempts":[{"id":"2030-01-01T00:00:01.219Z","image":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","approval":"null ","at":"2030-01-01T00:00:01.219Z"}],"running":"127.0.0.1:42473/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","health":{"status":"healthy","at":"2030-01-01T00:15:01.830Z","digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","since":"2030-01-01T00:00:01.170Z","before":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","status":"healthy"},"failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.231Z","healthyAt":"2030-01-01T00:00:00.231Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","servedAt":"2030-01-01T00:00:01.170Z","healthyAt":"2030-01-01T00:15:01.830Z"}]},"served":{"key":" 127.0.0.1:42473/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:00:01.392Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.clustercatalog.failed
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: ""
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000008
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "12"
        data:
          served.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"failed"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.260Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.clustercatalog.locked
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: ""
          resourceVersion: "38"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000007
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"locked"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.265Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:00:01.486Z","cause":"roll","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","from":"2030-01-01T00:15:01.889Z","cause":"roll","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.clustercatalog.tagged
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: ""
          resourceVersion: "24"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000000c
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"tagged"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.264Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:00:01.392Z","cause":"roll","by":null,"reason":null}]}'
printed:
  status:
    status: 1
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
          registryDigest: sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d
          runningImageID: 127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: null
          driftSince: "2030-01-01T00:15:01.867Z"
          verdict: drifted
          reason: new-content
          action: backoff
          failure: unpack-failed
          message: "The last roll failed: catalogd says Retrying: error storing fbc: catalog broken does not parse; the spec goes back to 18f91fdd67ec; next try at 2030-01-01T00:20:02.296Z, or at once on a new push; the tag has moved from 18f91fdd67ec to 4b1625003e86."
          comparison:
            runningDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
            platform: null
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
          follow: 127.0.0.1:42473/index:failed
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
        - event: catalog.checked
          cluster: main
          kind: ClusterCatalog
          namespace: ""
          name: locked
          image: 127.0.0.1:42473/index@sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
          runningImageID: 127.0.0.1:42473/index@sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
          pod: null
          driftSince: null
          verdict: in-sync
          reason: same-digest
          action: none
          failure: null
          message: It serves the tag's digest 391a788af534.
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
          follow: 127.0.0.1:42473/index:locked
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
          action: none
          failure: null
          message: It serves the tag's digest 54fb162d0901.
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
          health: healthy
          healthReason: null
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
        - cluster: main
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
        - cluster: main
          kind: ClusterCatalog
          namespace: ""
          name: failed
          openedAt: "2030-01-01T00:15:01.867Z"
          closedAt: null
          runningImageID: 127.0.0.1:42473/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d
          trigger: cli
          reason: new-content
          outcome: open
          attempts: 1
          lastError: "catalogd says Retrying: error storing fbc: catalog broken does not parse; the spec goes back to 18f91fdd67ec"
          impact: null
        - cluster: main
          kind: ClusterCatalog
          namespace: ""
          name: locked
          openedAt: "2030-01-01T00:15:01.874Z"
          closedAt: "2030-01-01T00:15:01.889Z"
          runningImageID: 127.0.0.1:42473/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          registryDigest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
          trigger: cli
          reason: new-content
          outcome: rolled
          attempts: 0
          lastError: null
          impact: null
  history --served:
    status: 0
    output:
      items:
        - cluster: main
          kind: ClusterCatalog
          namespace: ""
          name: failed
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.260Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: main
          kind: ClusterCatalog
          namespace: ""
          name: tagged
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.264Z"
          until: "2030-01-01T00:00:01.392Z"
          cause: first-seen
          by: null
          reason: null
          health: healthy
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
          name: tagged
          digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          from: "2030-01-01T00:00:01.392Z"
          until: null
          cause: roll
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
