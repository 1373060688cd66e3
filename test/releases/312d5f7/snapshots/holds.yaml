# Recorded from 312d5f7 by record.mjs. Don't edit it.
time: "2030-01-01T00:00:05.857Z"
registry: 127.0.0.1:45945
tags:
  adopted: v2
  held: v2
settings:
  - name: main
    mode: roll
clusters:
  main:
    running:
      adopted-bqtez: v1
      held-ezopo: v1
    catalogsources:
      - metadata:
          namespace: olm
          name: adopted
          annotations:
            catalog-poller/mode: roll
            catalog-poller/adopted: '{"updateStrategy":{"registryPoll":{"interval":"240m"}},"mode":null}'
          uid: 00000000-0000-4000-8000-000000000004
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 2
          resourceVersion: "33"
        spec:
          sourceType: grpc
          image: 127.0.0.1:45945/index:adopted
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: adopted
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: adopted.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: held
          annotations:
            catalog-poller/follow: 127.0.0.1:45945/index:held
            catalog-poller/hold: freeze
            catalog-poller/hold-until: "2030-01-03T00:00:01.878Z"
          uid: 00000000-0000-4000-8000-000000000009
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "34"
        spec:
          sourceType: grpc
          image: 127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: held
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: held.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
    clustercatalogs: []
    pods:
      - apiVersion: v1
        kind: Pod
        metadata:
          generateName: adopted-
          labels:
            olm.catalogSource: adopted
            olm.managed: "true"
            olm.pod-spec-hash: f27cfb380ce2badfa712784f6bd25ae5fe9f45
          annotations:
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: adopted
              uid: 00000000-0000-4000-8000-000000000004
              controller: true
              blockOwnerDeletion: false
          name: adopted-bqtez
          namespace: olm
          uid: 00000000-0000-4000-8000-000000000007
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "13"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              image: 127.0.0.1:45945/index:adopted
              imagePullPolicy: Always
              securityContext:
                readOnlyRootFilesystem: false
              terminationMessagePolicy: FallbackToLogsOnError
              ports:
                - name: grpc
                  containerPort: 50051
                  protocol: TCP
              readinessProbe:
                grpc:
                  port: 50051
                failureThreshold: 3
                periodSeconds: 10
                timeoutSeconds: 5
                initialDelaySeconds: 5
              livenessProbe:
                grpc:
                  port: 50051
                failureThreshold: 3
                periodSeconds: 10
                timeoutSeconds: 5
                initialDelaySeconds: 10
              startupProbe:
                grpc:
                  port: 50051
                failureThreshold: 15
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                requests:
                  cpu: 10m
                  memory: 50Mi
          nodeSelector:
            kubernetes.io/os: linux
          serviceAccountName: adopted
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:00:00Z"
          podIP: 10.244.0.1
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:00Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:00Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:00Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:00Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:45945/index:adopted
              imageID: 127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:00:00Z"
              lastState: {}
      - apiVersion: v1
        kind: Pod
        metadata:
          generateName: held-
          labels:
            olm.catalogSource: held
            olm.managed: "true"
            olm.pod-spec-hash: 8ff6678e81440483abb7bb0a3b5447eda71ec3
          annotations:
            catalog-poller/follow: 127.0.0.1:45945/index:held
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: held
              uid: 00000000-0000-4000-8000-000000000009
              controller: true
              blockOwnerDeletion: false
          name: held-ezopo
          namespace: olm
          uid: 00000000-0000-4000-8000-00000000000c
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "25"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              image: 127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imagePullPolicy: IfNotPresent
              securityContext:
                readOnlyRootFilesystem: false
              terminationMessagePolicy: FallbackToLogsOnError
              ports:
                - name: grpc
                  containerPort: 50051
                  protocol: TCP
              readinessProbe:
                grpc:
                  port: 50051
                failureThreshold: 3
                periodSeconds: 10
                timeoutSeconds: 5
                initialDelaySeconds: 5
              livenessProbe:
                grpc:
                  port: 50051
                failureThreshold: 3
                periodSeconds: 10
                timeoutSeconds: 5
                initialDelaySeconds: 10
              startupProbe:
                grpc:
                  port: 50051
                failureThreshold: 15
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                requests:
                  cpu: 10m
                  memory: 50Mi
          nodeSelector:
            kubernetes.io/os: linux
          serviceAccountName: held
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:00:00Z"
          podIP: 10.244.0.2
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:00Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:00Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:00Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:00Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:00:00Z"
              lastState: {}
    subscriptions: []
    clusterserviceversions: []
    configmaps:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.adopted
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "36"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000011
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"adopted","uid":"00000000-0000-4000-8000-000000000004"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:03.430Z","closedAt":null,"runningImageID":"127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000007","lastAttempt":null,"heldBy":"hold"}],"handover":null,"queued":false,"running":"127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","health":{"status":"healthy","at":"2030-01-01T00:00:00.672Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.672Z","healthyAt":"2030-01-01T00:00:00.672Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000007 127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"},"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:00:03.430Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.held
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "38"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000012
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"held","uid":"00000000-0000-4000-8000-000000000009"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:03.458Z","closedAt":null,"runningImageID":"127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000000c","lastAttempt":null,"heldBy":"hold"}],"handover":null,"queued":false,"running":"127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:00:00.735Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:03.457Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:00:00.672Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.672Z","offeredAt":"2030-01-01T00:00:00.735Z","healthyAt":"2030-01-01T00:00:00.672Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000000c 127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"},"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:00:03.458Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: cluster-hold
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000014
          creationTimestamp: "2030-01-01T00:00:02Z"
          resourceVersion: "35"
        data:
          reason: incident
          until: "2030-01-03T00:00:02.472Z"
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.adopted
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000000f
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "29"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"adopted"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.held
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000010
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "30"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"held"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
printed:
  status:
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
  history:
    status: 0
    output:
      items:
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: adopted
          openedAt: "2030-01-01T00:00:03.430Z"
          closedAt: null
          runningImageID: 127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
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
          openedAt: "2030-01-01T00:00:03.458Z"
          closedAt: null
          runningImageID: 127.0.0.1:45945/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          kind: CatalogSource
          namespace: olm
          name: adopted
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
          name: held
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: healthy
