# Recorded from 312d5f7 by record.mjs. Don't edit it.
time: "2030-01-01T00:00:05.686Z"
registry: 127.0.0.1:33949
tags:
  asked: v2
  unpacking: v2
  written: v2
settings:
  - name: main
    mode: roll
clusters:
  main:
    running: {}
    catalogsources: []
    clustercatalogs:
      - metadata:
          name: asked
          annotations:
            catalog-poller/mode: roll
          uid: 00000000-0000-4000-8000-000000000003
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "18"
        spec:
          source:
            type: Image
            image:
              ref: 127.0.0.1:33949/index:asked
              pollIntervalMinutes: 240
        apiVersion: olm.operatorframework.io/v1
        kind: ClusterCatalog
        status:
          resolvedSource:
            type: Image
            image:
              ref: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
      - metadata:
          name: unpacking
          annotations:
            catalog-poller/follow: 127.0.0.1:33949/index:unpacking
          uid: 00000000-0000-4000-8000-000000000004
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 2
          resourceVersion: "21"
        spec:
          source:
            type: Image
            image:
              ref: 127.0.0.1:33949/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        apiVersion: olm.operatorframework.io/v1
        kind: ClusterCatalog
        status:
          lastUnpacked: "2030-01-01T00:00:00Z"
          resolvedSource:
            type: Image
            image:
              ref: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
      - metadata:
          name: written
          annotations:
            catalog-poller/follow: 127.0.0.1:33949/index:written
          uid: 00000000-0000-4000-8000-000000000005
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 2
          resourceVersion: "24"
        spec:
          source:
            type: Image
            image:
              ref: 127.0.0.1:33949/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        apiVersion: olm.operatorframework.io/v1
        kind: ClusterCatalog
        status:
          lastUnpacked: "2030-01-01T00:00:00Z"
          resolvedSource:
            type: Image
            image:
              ref: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
    pods: []
    subscriptions: []
    clusterserviceversions: []
    configmaps:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: clustercatalog.asked
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: ""
          resourceVersion: "19"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000000a
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"asked","uid":"00000000-0000-4000-8000-000000000003"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:00.553Z","closedAt":null,"runningImageID":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":1,"lastError":null,"podUID":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lastAttempt":"2030-01-01T00:00:00.553Z"}],"handover":{"strategy":"olm","target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","attempt":1,"podUID":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","since":"2030-01-01T00:00:00.553Z","lastPoll":null,"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","provenance":{"cause":"roll","by":null,"reason":null},"asked":{"version":"5","times":1}},"queued":false,"attempts":[{"id":"2030-01-01T00:00:00.553Z","image":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","approval":"null ","at":"2030-01-01T00:00:00.553Z"}],"running":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","health":{"status":"healthy","at":"2030-01-01T00:00:00.223Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.223Z","healthyAt":"2030-01-01T00:00:00.223Z"}]},"served":{"key":" 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.253Z"},"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:00:00.553Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: clustercatalog.unpacking
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: ""
          resourceVersion: "22"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000000d
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"unpacking","uid":"00000000-0000-4000-8000-000000000004"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:02.734Z","closedAt":null,"runningImageID":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":1,"lastError":null,"podUID":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lastAttempt":"2030-01-01T00:00:02.734Z"}],"handover":{"strategy":"olm","target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","attempt":1,"podUID":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","since":"2030-01-01T00:00:02.734Z","lastPoll":null,"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","provenance":{"cause":"roll","by":null,"reason":null},"from":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","generation":1}},"queued":false,"attempts":[{"id":"2030-01-01T00:00:02.734Z","image":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","approval":"null ","at":"2030-01-01T00:00:02.734Z"}],"running":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:02.734Z"}],"written":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","provenance":{"cause":"roll","by":null,"reason":null}},"watch":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","until":"2030-01-01T00:10:02.752Z","content":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","good":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381"}},"health":{"status":"healthy","at":"2030-01-01T00:00:00.223Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.223Z","offeredAt":"2030-01-01T00:00:00.247Z","healthyAt":"2030-01-01T00:00:00.223Z"}]},"served":{"key":" 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.248Z"},"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:00:02.734Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: clustercatalog.written
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: ""
          resourceVersion: "23"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000000e
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"written","uid":"00000000-0000-4000-8000-000000000005"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:04.917Z","closedAt":null,"runningImageID":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lastAttempt":null}],"handover":{"strategy":"olm","target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","attempt":1,"podUID":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","since":"2030-01-01T00:00:04.917Z","lastPoll":null,"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","provenance":{"cause":"roll","by":null,"reason":null},"from":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","generation":1}},"queued":false,"running":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:00:00.255Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:04.916Z"}],"commit":{"from":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","to":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","content":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","generation":1,"provenance":{"cause":"roll","by":null,"reason":null}}},"health":{"status":"healthy","at":"2030-01-01T00:00:00.223Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.223Z","offeredAt":"2030-01-01T00:00:00.255Z","healthyAt":"2030-01-01T00:00:00.223Z"}]},"served":{"key":" 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.255Z"},"attempts":[{"id":"2030-01-01T00:00:04.917Z","image":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","approval":"null ","at":"2030-01-01T00:00:04.917Z"}],"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:00:04.917Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.clustercatalog.asked
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: ""
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000008
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "11"
        data:
          served.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"asked"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.253Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.clustercatalog.unpacking
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: ""
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000000b
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "13"
        data:
          served.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"unpacking"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.248Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.clustercatalog.written
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: ""
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000000c
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "14"
        data:
          served.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"written"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.255Z","cause":"first-seen","by":null,"reason":null}]}'
printed:
  status:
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
        - event: catalog.checked
          cluster: main
          kind: ClusterCatalog
          namespace: ""
          name: written
          image: 127.0.0.1:33949/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: null
          driftSince: "2030-01-01T00:00:04.917Z"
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
          follow: 127.0.0.1:33949/index:written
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
  history:
    status: 0
    output:
      items:
        - cluster: main
          kind: ClusterCatalog
          namespace: ""
          name: asked
          openedAt: "2030-01-01T00:00:00.553Z"
          closedAt: null
          runningImageID: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          trigger: cli
          reason: new-content
          outcome: open
          attempts: 1
          lastError: null
          impact: null
        - cluster: main
          kind: ClusterCatalog
          namespace: ""
          name: unpacking
          openedAt: "2030-01-01T00:00:02.734Z"
          closedAt: null
          runningImageID: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          trigger: cli
          reason: new-content
          outcome: open
          attempts: 1
          lastError: null
          impact: null
        - cluster: main
          kind: ClusterCatalog
          namespace: ""
          name: written
          openedAt: "2030-01-01T00:00:04.917Z"
          closedAt: null
          runningImageID: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          trigger: cli
          reason: new-content
          outcome: open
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
          name: unpacking
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.248Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: main
          kind: ClusterCatalog
          namespace: ""
          name: asked
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.253Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: main
          kind: ClusterCatalog
          namespace: ""
          name: written
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.255Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: healthy
