# Recorded from 312d5f7 by record.mjs. Don't edit it.
time: "2030-01-01T00:00:11.624Z"
registry: 127.0.0.1:33949
tags:
  asked: v2
  unpacking: v2
  written: v2
  starting: v2
  committed: v2
  swapping: v2
settings:
  - name: main
    mode: roll
clusters:
  main:
    running:
      committed-a4d76e3c6b87: v2
      committed-tzdfc: v1
      starting-qqi4n: v1
      swapping-x88q1: v1
    catalogsources:
      - metadata:
          namespace: olm
          name: committed
          annotations:
            catalog-poller/follow: 127.0.0.1:33949/index:committed
          uid: 00000000-0000-4000-8000-000000000015
          creationTimestamp: "2030-01-01T00:00:05Z"
          generation: 2
          resourceVersion: "84"
        spec:
          sourceType: grpc
          image: 127.0.0.1:33949/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: committed
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:05Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: committed.olm.svc:50051
            lastConnect: "2030-01-01T00:00:05Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: starting
          annotations:
            catalog-poller/follow: 127.0.0.1:33949/index:starting
          uid: 00000000-0000-4000-8000-000000000010
          creationTimestamp: "2030-01-01T00:00:05Z"
          generation: 1
          resourceVersion: "46"
        spec:
          sourceType: grpc
          image: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: starting
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:05Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: starting.olm.svc:50051
            lastConnect: "2030-01-01T00:00:05Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: swapping
          annotations:
            catalog-poller/strategy: olm
          uid: 00000000-0000-4000-8000-00000000001a
          creationTimestamp: "2030-01-01T00:00:05Z"
          generation: 1
          resourceVersion: "92"
        spec:
          sourceType: grpc
          image: 127.0.0.1:33949/index:swapping
          updateStrategy:
            registryPoll:
              interval: 240m
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: swapping
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:05Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: swapping.olm.svc:50051
            lastConnect: "2030-01-01T00:00:05Z"
            lastObservedState: READY
          latestImageRegistryPoll: "2000-01-01T00:00:00Z"
    clustercatalogs: []
    pods:
      - apiVersion: v1
        kind: Pod
        metadata:
          name: committed-a4d76e3c6b87
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: committed
              uid: 00000000-0000-4000-8000-000000000015
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: 6c96b2f6b401d349342d8b66840555ff5caf95
            olm.catalogSource: ""
            catalog-poller/role: proving
            catalog-poller/catalog: committed
          annotations:
            catalog-poller/follow: 127.0.0.1:33949/index:committed
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
            catalog-poller/roll-digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"roll","by":null,"reason":null}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000018
            catalog-poller/roll-generation: "1"
          uid: 00000000-0000-4000-8000-000000000027
          creationTimestamp: "2030-01-01T00:00:06Z"
          generation: 1
          resourceVersion: "81"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              resources:
                requests:
                  cpu: 10m
                  memory: 50Mi
              startupProbe:
                periodSeconds: 1
                failureThreshold: 150
                grpc:
                  port: 50051
                timeoutSeconds: 5
              readinessProbe:
                periodSeconds: 10
                failureThreshold: 3
                grpc:
                  port: 50051
                timeoutSeconds: 5
                initialDelaySeconds: 0
              image: 127.0.0.1:33949/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
              imagePullPolicy: IfNotPresent
              securityContext:
                readOnlyRootFilesystem: false
              terminationMessagePolicy: FallbackToLogsOnError
              ports:
                - name: grpc
                  containerPort: 50051
                  protocol: TCP
              livenessProbe:
                grpc:
                  port: 50051
                failureThreshold: 3
                periodSeconds: 10
                timeoutSeconds: 5
                initialDelaySeconds: 10
              lifecycle:
                preStop:
                  sleep:
                    seconds: 3
          initContainers: []
          volumes: []
          nodeSelector:
            kubernetes.io/os: linux
          serviceAccountName: committed
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:00:06Z"
          podIP: 10.244.0.4
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:06Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:06Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:06Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:06Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:33949/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
              imageID: 127.0.0.1:33949/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:00:06Z"
              lastState: {}
      - apiVersion: v1
        kind: Pod
        metadata:
          generateName: committed-
          labels:
            olm.catalogSource: committed
            olm.managed: "true"
            olm.pod-spec-hash: 6c96b2f6b401d349342d8b66840555ff5caf95
          annotations:
            catalog-poller/follow: 127.0.0.1:33949/index:committed
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: committed
              uid: 00000000-0000-4000-8000-000000000015
              controller: true
              blockOwnerDeletion: false
          name: committed-tzdfc
          namespace: olm
          uid: 00000000-0000-4000-8000-000000000018
          creationTimestamp: "2030-01-01T00:00:05Z"
          generation: 1
          resourceVersion: "55"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              image: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: committed
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:00:05Z"
          podIP: 10.244.0.2
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:05Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:05Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:05Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:05Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:00:05Z"
              lastState: {}
      - apiVersion: v1
        kind: Pod
        metadata:
          name: starting-ab125cfff39b
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: starting
              uid: 00000000-0000-4000-8000-000000000010
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: 72ef312afa72c698b5c347f715a4a0c3d13ab0
            olm.catalogSource: ""
            catalog-poller/role: proving
            catalog-poller/catalog: starting
          annotations:
            catalog-poller/follow: 127.0.0.1:33949/index:starting
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
            catalog-poller/roll-digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"roll","by":null,"reason":null}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000013
            catalog-poller/roll-generation: "1"
          uid: 00000000-0000-4000-8000-00000000002a
          creationTimestamp: "2030-01-01T00:00:06Z"
          generation: 1
          resourceVersion: "87"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              resources:
                requests:
                  cpu: 10m
                  memory: 50Mi
              startupProbe:
                periodSeconds: 1
                failureThreshold: 150
                grpc:
                  port: 50051
                timeoutSeconds: 5
              readinessProbe:
                periodSeconds: 10
                failureThreshold: 3
                grpc:
                  port: 50051
                timeoutSeconds: 5
                initialDelaySeconds: 0
              image: 127.0.0.1:33949/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
              imagePullPolicy: IfNotPresent
              securityContext:
                readOnlyRootFilesystem: false
              terminationMessagePolicy: FallbackToLogsOnError
              ports:
                - name: grpc
                  containerPort: 50051
                  protocol: TCP
              livenessProbe:
                grpc:
                  port: 50051
                failureThreshold: 3
                periodSeconds: 10
                timeoutSeconds: 5
                initialDelaySeconds: 10
              lifecycle:
                preStop:
                  sleep:
                    seconds: 3
          initContainers: []
          volumes: []
          nodeSelector:
            kubernetes.io/os: linux
          serviceAccountName: starting
        status:
          phase: Pending
      - apiVersion: v1
        kind: Pod
        metadata:
          generateName: starting-
          labels:
            olm.catalogSource: starting
            olm.managed: "true"
            olm.pod-spec-hash: 72ef312afa72c698b5c347f715a4a0c3d13ab0
          annotations:
            catalog-poller/follow: 127.0.0.1:33949/index:starting
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: starting
              uid: 00000000-0000-4000-8000-000000000010
              controller: true
              blockOwnerDeletion: false
          name: starting-qqi4n
          namespace: olm
          uid: 00000000-0000-4000-8000-000000000013
          creationTimestamp: "2030-01-01T00:00:05Z"
          generation: 1
          resourceVersion: "43"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              image: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: starting
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:00:05Z"
          podIP: 10.244.0.1
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:05Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:05Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:05Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:05Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:00:05Z"
              lastState: {}
      - apiVersion: v1
        kind: Pod
        metadata:
          generateName: swapping-
          labels:
            olm.catalogSource: swapping
            olm.managed: "true"
            olm.pod-spec-hash: 1ef4259fdd3a805307cebbf2bdf12489323f6e
          annotations:
            catalog-poller/strategy: olm
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: swapping
              uid: 00000000-0000-4000-8000-00000000001a
              controller: true
              blockOwnerDeletion: false
          name: swapping-x88q1
          namespace: olm
          uid: 00000000-0000-4000-8000-00000000001d
          creationTimestamp: "2030-01-01T00:00:05Z"
          generation: 1
          resourceVersion: "66"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              image: 127.0.0.1:33949/index:swapping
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
          serviceAccountName: swapping
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:00:05Z"
          podIP: 10.244.0.3
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:05Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:05Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:05Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:05Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:33949/index:swapping
              imageID: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:00:05Z"
              lastState: {}
    subscriptions: []
    clusterserviceversions: []
    configmaps:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.committed
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "83"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000022
          creationTimestamp: "2030-01-01T00:00:05Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"committed","uid":"00000000-0000-4000-8000-000000000015"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:06.273Z","closedAt":null,"runningImageID":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000018","lastAttempt":"00000000-0000-4000-8000-000000000027"}],"handover":null,"queued":false,"attempts":[{"id":"00000000-0000-4000-8000-000000000027","image":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","approval":"null ","at":"2030-01-01T00:00:06.296Z"}],"running":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:00:05.958Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:06.273Z"}],"commit":{"from":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","to":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","content":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","generation":1,"provenance":{"cause":"roll","by":null,"reason":null}}},"health":{"status":"healthy","at":"2030-01-01T00:00:05.922Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:05.922Z","offeredAt":"2030-01-01T00:00:05.958Z","healthyAt":"2030-01-01T00:00:05.922Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000018 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:05.000Z"},"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:00:06.273Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.starting
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "88"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000023
          creationTimestamp: "2030-01-01T00:00:05Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"starting","uid":"00000000-0000-4000-8000-000000000010"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:06.749Z","closedAt":null,"runningImageID":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000013","lastAttempt":"00000000-0000-4000-8000-00000000002a"}],"handover":null,"queued":false,"running":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:00:05.949Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:06.749Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:00:05.922Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:05.922Z","offeredAt":"2030-01-01T00:00:05.949Z","healthyAt":"2030-01-01T00:00:05.922Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000013 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:05.000Z"},"attempts":[{"id":"00000000-0000-4000-8000-00000000002a","image":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","approval":"null ","at":"2030-01-01T00:00:06.771Z"}],"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:00:06.749Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.swapping
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "91"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000024
          creationTimestamp: "2030-01-01T00:00:05Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"swapping","uid":"00000000-0000-4000-8000-00000000001a"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:08.935Z","closedAt":null,"runningImageID":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000001d","lastAttempt":"2030-01-01T00:00:08.935Z"}],"handover":{"strategy":"olm","target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","attempt":1,"podUID":"00000000-0000-4000-8000-00000000001d","since":"2030-01-01T00:00:08.935Z","lastPoll":null},"queued":false,"attempts":[{"id":"2030-01-01T00:00:08.935Z","image":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","approval":"null ","at":"2030-01-01T00:00:08.935Z"}],"running":"127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","health":{"status":"healthy","at":"2030-01-01T00:00:05.922Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:05.922Z","healthyAt":"2030-01-01T00:00:05.922Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000001d 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:05.000Z"},"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:00:08.935Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.committed
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000020
          creationTimestamp: "2030-01-01T00:00:05Z"
          resourceVersion: "71"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"committed"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:05.000Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.starting
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000001f
          creationTimestamp: "2030-01-01T00:00:05Z"
          resourceVersion: "70"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"starting"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:05.000Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.swapping
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000021
          creationTimestamp: "2030-01-01T00:00:05Z"
          resourceVersion: "72"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"swapping"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:05.000Z","cause":"first-seen","by":null,"reason":null}]}'
printed:
  status:
    status: 1
    output:
      items:
        - event: catalog.checked
          cluster: main
          kind: CatalogSource
          namespace: olm
          name: committed
          image: 127.0.0.1:33949/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: committed-tzdfc
          driftSince: "2030-01-01T00:00:06.273Z"
          verdict: pending
          reason: no-pod
          action: rolling
          failure: null
          message: A roll is under way (OLM has not started its pod for the new spec yet), and the next pass continues it; OLM has started no pod for this image yet.
          comparison: null
          mirror: null
          gate: null
          impact: null
          rollsAt: null
          unchecked: null
          heldBy: null
          follow: 127.0.0.1:33949/index:committed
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
  history:
    status: 0
    output:
      items:
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: committed
          openedAt: "2030-01-01T00:00:06.273Z"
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
          kind: CatalogSource
          namespace: olm
          name: starting
          openedAt: "2030-01-01T00:00:06.749Z"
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
          kind: CatalogSource
          namespace: olm
          name: swapping
          openedAt: "2030-01-01T00:00:08.935Z"
          closedAt: null
          runningImageID: 127.0.0.1:33949/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          trigger: cli
          reason: new-content
          outcome: open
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
          name: committed
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:05.000Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: starting
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:05.000Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: swapping
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:05.000Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: healthy
