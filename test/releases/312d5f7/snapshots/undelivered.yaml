# Recorded from 312d5f7 by record.mjs. Don't edit it.
time: "2030-01-01T00:02:09.647Z"
registry: 127.0.0.1:40355
tags:
  delivered: v2
  rolled: v2
  failed: broken
  unhealthy: v1
  gated: v2
settings:
  - name: main
    mode: roll
clusters:
  main:
    running:
      delivered-6e02a61ffb31: v2
      failed-i8k0d: v1
      gated-oqalr: v1
      rolled-b09289c52649: v2
      unhealthy-lhfb2: v1
    catalogsources:
      - metadata:
          namespace: olm
          name: delivered
          annotations:
            catalog-poller/follow: 127.0.0.1:40355/index:delivered
          uid: 00000000-0000-4000-8000-000000000004
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 2
          resourceVersion: "85"
        spec:
          sourceType: grpc
          image: 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: delivered
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: delivered.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: failed
          annotations:
            catalog-poller/follow: 127.0.0.1:40355/index:failed
          uid: 00000000-0000-4000-8000-00000000000e
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "38"
        spec:
          sourceType: grpc
          image: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: failed
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: failed.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: gated
          annotations:
            catalog-poller/gate: manual
            catalog-poller/follow: 127.0.0.1:40355/index:gated
          uid: 00000000-0000-4000-8000-000000000018
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "60"
        spec:
          sourceType: grpc
          image: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: gated
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: gated.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: rolled
          annotations:
            catalog-poller/follow: 127.0.0.1:40355/index:rolled
          uid: 00000000-0000-4000-8000-000000000009
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 2
          resourceVersion: "139"
        spec:
          sourceType: grpc
          image: 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: rolled
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: rolled.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: unhealthy
          annotations:
            catalog-poller/follow: 127.0.0.1:40355/index:unhealthy
          uid: 00000000-0000-4000-8000-000000000013
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "49"
        spec:
          sourceType: grpc
          image: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: unhealthy
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: unhealthy.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
    clustercatalogs: []
    pods:
      - apiVersion: v1
        kind: Pod
        metadata:
          name: delivered-6e02a61ffb31
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: delivered
              uid: 00000000-0000-4000-8000-000000000004
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: 28cb143ee7dcf8da88ddb421df7ea5e7e7d18b
            olm.catalogSource: delivered
          annotations:
            catalog-poller/follow: 127.0.0.1:40355/index:delivered
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
            catalog-poller/roll-digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"roll","by":null,"reason":null}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000030
            catalog-poller/roll-generation: "1"
          uid: 00000000-0000-4000-8000-00000000002f
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "102"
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
              image: 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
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
          serviceAccountName: delivered
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:00:00Z"
          podIP: 10.244.0.6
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
              image: 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
              imageID: 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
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
          generateName: failed-
          labels:
            olm.catalogSource: failed
            olm.managed: "true"
            olm.pod-spec-hash: 379ed8b0e23b2cd422b13c131d6fd15e46f18c
          annotations:
            catalog-poller/follow: 127.0.0.1:40355/index:failed
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: failed
              uid: 00000000-0000-4000-8000-00000000000e
              controller: true
              blockOwnerDeletion: false
          name: failed-i8k0d
          namespace: olm
          uid: 00000000-0000-4000-8000-000000000011
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "36"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              image: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: failed
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:00:00Z"
          podIP: 10.244.0.3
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
              image: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          generateName: gated-
          labels:
            olm.catalogSource: gated
            olm.managed: "true"
            olm.pod-spec-hash: 18c361f98fec6ec3d951b0a4f85c6f1a1eab9a
          annotations:
            catalog-poller/gate: manual
            catalog-poller/follow: 127.0.0.1:40355/index:gated
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: gated
              uid: 00000000-0000-4000-8000-000000000018
              controller: true
              blockOwnerDeletion: false
          name: gated-oqalr
          namespace: olm
          uid: 00000000-0000-4000-8000-00000000001b
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "58"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              image: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: gated
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:00:00Z"
          podIP: 10.244.0.5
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
              image: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          name: rolled-b09289c52649
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: rolled
              uid: 00000000-0000-4000-8000-000000000009
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: 0d47c2cde83c3779011e5388a1155cc1f16e6c
            olm.catalogSource: rolled
          annotations:
            catalog-poller/follow: 127.0.0.1:40355/index:rolled
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
            catalog-poller/roll-digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"roll","by":null,"reason":null}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-00000000003c
            catalog-poller/roll-generation: "1"
          uid: 00000000-0000-4000-8000-000000000038
          creationTimestamp: "2030-01-01T00:02:04Z"
          generation: 1
          resourceVersion: "158"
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
              image: 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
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
          serviceAccountName: rolled
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:02:04Z"
          podIP: 10.244.0.9
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:02:04Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:02:05Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:02:05Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:02:04Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
              imageID: 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:02:05Z"
              lastState: {}
      - apiVersion: v1
        kind: Pod
        metadata:
          generateName: unhealthy-
          labels:
            olm.catalogSource: unhealthy
            olm.managed: "true"
            olm.pod-spec-hash: c5b878ee79d808ed3ed8f19091e2ee1894ec7e
          annotations:
            catalog-poller/follow: 127.0.0.1:40355/index:unhealthy
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: unhealthy
              uid: 00000000-0000-4000-8000-000000000013
              controller: true
              blockOwnerDeletion: false
          name: unhealthy-lhfb2
          namespace: olm
          uid: 00000000-0000-4000-8000-000000000016
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "47"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              image: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: unhealthy
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:00:00Z"
          podIP: 10.244.0.4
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
              image: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:00:00Z"
              lastState: {}
    subscriptions:
      - apiVersion: operators.coreos.com/v1alpha1
        kind: Subscription
        metadata:
          namespace: team-unhealthy
          name: demo
          uid: 00000000-0000-4000-8000-00000000001f
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "107"
        spec:
          name: demo
          channel: stable
          source: unhealthy
          sourceNamespace: olm
        status:
          state: AtLatestKnown
          installedCSV: demo.v1.0.0
          currentCSV: demo.v1.0.0
          lastUpdated: "2030-01-01T00:02:04.557Z"
    clusterserviceversions:
      - apiVersion: operators.coreos.com/v1alpha1
        kind: ClusterServiceVersion
        metadata:
          namespace: team-unhealthy
          name: demo.v1.0.0
          uid: 00000000-0000-4000-8000-00000000001e
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "106"
        spec:
          version: 1.0.0
        status:
          phase: Failed
          reason: InstallCheckFailed
          lastTransitionTime: "2030-01-01T00:02:04.557Z"
    configmaps:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.delivered
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "108"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000027
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"delivered","uid":"00000000-0000-4000-8000-000000000004"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:00.769Z","closedAt":"2030-01-01T00:00:02.525Z","runningImageID":"127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000007","lastAttempt":"00000000-0000-4000-8000-00000000002f","told":["rolled"]}],"handover":null,"queued":false,"attempts":[{"id":"00000000-0000-4000-8000-00000000002f","image":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","approval":"null ","at":"2030-01-01T00:00:00.794Z"}],"running":"127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:00.769Z"}],"written":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","provenance":{"cause":"roll","by":null,"reason":null}},"watch":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","content":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","good":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","until":"2030-01-01T00:10:01.017Z"}},"health":{"status":"healthy","at":"2030-01-01T00:02:04.802Z","digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","since":"2030-01-01T00:00:00.995Z","before":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","status":"healthy"},"failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.244Z","offeredAt":"2030-01-01T00:00:00.372Z","healthyAt":"2030-01-01T00:00:00.244Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","servedAt":"2030-01-01T00:00:00.714Z","offeredAt":"2030-01-01T00:00:00.769Z","healthyAt":"2030-01-01T00:02:04.802Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000002f 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:00:00.995Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.failed
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "147"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000028
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"failed","uid":"00000000-0000-4000-8000-00000000000e"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","images":[{"platform":null,"manifest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","config":"sha256:e18cc4e66f1e2329ea07b2ccfba4b4139f9ade2f8f1c84bbdcf2b562c7e0b031"}]}],"backoff":[{"target":"sha256:e18cc4e66f1e2329ea07b2ccfba4b4139f9ade2f8f1c84bbdcf2b562c7e0b031","failures":1,"retryAt":"2030-01-01T00:07:05.155Z","code":"crashed","message":"container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image","digest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","approval":"null "}],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:02:04.919Z","closedAt":null,"runningImageID":"127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","trigger":"cli","reason":"new-content","outcome":"open","attempts":1,"lastError":"container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image","podUID":"00000000-0000-4000-8000-000000000011","lastAttempt":"00000000-0000-4000-8000-000000000036","heldBy":"backoff"}],"handover":null,"queued":false,"sighted":{"target":"sha256:e18cc4e66f1e2329ea07b2ccfba4b4139f9ade2f8f1c84bbdcf2b562c7e0b031","at":"2030-01-01T00:02:04.919Z"},"attempts":[{"id":"00000000-0000-4000-8000-000000000036","image":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","approval":"null ","at":"2030-01-01T00:02:04.976Z"}],"running":"127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:00:00.353Z"},{"digest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","at":"2030-01-01T00:02:04.919Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:00:00.244Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.244Z","offeredAt":"2030-01-01T00:00:00.353Z","healthyAt":"2030-01-01T00:00:00.244Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000011 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.gated
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "136"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002b
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"gated","uid":"00000000-0000-4000-8000-000000000018"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:02:05.174Z","closedAt":null,"runningImageID":"127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000001b","lastAttempt":null,"impact":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","result":"safe","summary":"no Subscription changes"},"gated":true,"heldBy":"gate"}],"handover":null,"queued":false,"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:02:05.174Z"},"running":"127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:00:00.375Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:02:04.865Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:00:00.244Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.244Z","offeredAt":"2030-01-01T00:00:00.375Z","healthyAt":"2030-01-01T00:00:00.244Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000001b 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.rolled
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "160"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002a
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"rolled","uid":"00000000-0000-4000-8000-000000000009"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:02:04.928Z","closedAt":"2030-01-01T00:02:06.787Z","runningImageID":"127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000000c","lastAttempt":"00000000-0000-4000-8000-000000000038"}],"handover":null,"queued":false,"attempts":[{"id":"00000000-0000-4000-8000-000000000038","image":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","approval":"null ","at":"2030-01-01T00:02:04.991Z"}],"running":"127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:02:04.928Z"}],"written":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","provenance":{"cause":"roll","by":null,"reason":null}},"watch":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","content":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","good":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","until":"2030-01-01T00:12:05.232Z"}},"health":{"status":"settling","at":"2030-01-01T00:02:04.802Z","digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","since":"2030-01-01T00:02:05.218Z","before":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","status":"healthy"},"failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.244Z","offeredAt":"2030-01-01T00:00:00.378Z","healthyAt":"2030-01-01T00:00:00.244Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","servedAt":"2030-01-01T00:02:04.802Z","offeredAt":"2030-01-01T00:02:04.928Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000038 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:02:05.218Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.unhealthy
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "119"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002c
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"unhealthy","uid":"00000000-0000-4000-8000-000000000013"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]}],"backoff":[],"settled":[],"episodes":[],"handover":null,"queued":false,"running":"127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:00:00.380Z"}]},"health":{"status":"failed","at":"2030-01-01T00:02:04.802Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[{"operator":"team-unhealthy/demo","csv":"demo.v1.0.0","under":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","since":"2030-01-01T00:02:04.802Z","cause":"OLM installs nothing in a namespace with no OperatorGroup, and its Subscriptions show no error (team-unhealthy has no OperatorGroup)"}],"failedAt":"2030-01-01T00:02:04.802Z","ailing":["team-unhealthy/demo"],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.244Z","offeredAt":"2030-01-01T00:00:00.380Z"}]},"notices":[{"event":"health-failed","key":"2030-01-01T00:02:04.802Z","message":"The operator team-unhealthy/demo failed: OLM installs nothing in a namespace with no OperatorGroup, and its Subscriptions show no error (team-unhealthy has no OperatorGroup); run catalog-poller doctor demo -n team-unhealthy. The catalog is on 18f91fdd67ec.","at":"2030-01-01T00:02:04.916Z"}],"served":{"key":"00000000-0000-4000-8000-000000000016 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: content.olm.gated
          ownerReferences:
            - apiVersion: v1
              kind: ConfigMap
              name: catalogsource.olm.gated
              uid: 00000000-0000-4000-8000-00000000002b
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000003a
          creationTimestamp: "2030-01-01T00:02:05Z"
          resourceVersion: "132"
        binaryData:
          content.json.gz: H4sIAAAAAAAAA3VQy27DIBD8lWrPyAJs04Rrf6D3ygdglzgKfgg/pMryv1fYUaTE6Q1mZmdmd4Eb/YKGoTayVBpRlGQtemPdyaNSsuC5Q3RFiVZ5kbuTcUp+Fsid4mfuhLTybKXMraJC8g9gcImmr0Ev0Bt3MxcaQP8s0JqGQANS0wEDJG+mMH7Vpm0ppPzR2EDAwO3Q09CD7LynSPhqmM0iExkHBpH6YFyKfBB8I2aKw7VrQcMuXdnB4ShMyFox6MaaYmpUpYRhTK+E26nFcNzvfzMG1+Z+EYDqTQfxtuzL2JY9tUgumP0a1cqgj50N1NxrzuL76d90kTbhH9w+dPLxAQAA
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.delivered
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "95"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000022
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"delivered"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:00:00.995Z","cause":"roll","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.failed
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000023
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "68"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"failed"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.gated
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000029
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "73"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"gated"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.rolled
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "151"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000025
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"rolled"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:02:05.218Z","cause":"roll","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.unhealthy
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000026
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "70"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"unhealthy"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
printed:
  status:
    status: 1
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
          follow: 127.0.0.1:40355/index:delivered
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
        - event: catalog.checked
          cluster: main
          kind: CatalogSource
          namespace: olm
          name: failed
          image: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d
          runningImageID: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: failed-i8k0d
          driftSince: "2030-01-01T00:02:04.919Z"
          verdict: drifted
          reason: new-content
          action: backoff
          failure: crashed
          message: "The last roll failed: container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image; next try at 2030-01-01T00:07:05.155Z, or at once on a new push; the tag has moved to 4b1625003e86, with other content than the pod's 18f91fdd67ec."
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
          follow: 127.0.0.1:40355/index:failed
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
          kind: CatalogSource
          namespace: olm
          name: gated
          image: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: gated-oqalr
          driftSince: "2030-01-01T00:02:05.174Z"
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
          follow: 127.0.0.1:40355/index:gated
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
          cluster: main
          kind: CatalogSource
          namespace: olm
          name: rolled
          image: 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:40355/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          pod: rolled-b09289c52649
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
          follow: 127.0.0.1:40355/index:rolled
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
          name: unhealthy
          image: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          runningImageID: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: unhealthy-lhfb2
          driftSince: null
          verdict: in-sync
          reason: same-digest
          action: none
          failure: null
          message: "The operator team-unhealthy/demo failed: OLM installs nothing in a namespace with no OperatorGroup, and its Subscriptions show no error (team-unhealthy has no OperatorGroup); run catalog-poller doctor demo -n team-unhealthy; the pod runs the tag's digest 18f91fdd67ec."
          comparison:
            runningDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
            platform: null
            target: null
            targetConfigs:
              - sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
            runningConfigs:
              - sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
            source: tag
          mirror: null
          gate: null
          impact: null
          rollsAt: null
          unchecked: null
          heldBy: null
          follow: 127.0.0.1:40355/index:unhealthy
          target: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          next: null
          waitingFor: null
          enforced: true
          digestMissing: false
          servingDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          hold: null
          health: failed
          healthReason: demo failed
          failedOperators:
            - namespace: team-unhealthy
              name: demo
              package: demo
              message: "team-unhealthy/demo failed: OLM installs nothing in a namespace with no OperatorGroup, and its Subscriptions show no error (team-unhealthy has no OperatorGroup)."
              excused: false
          after: null
          untested: null
  history:
    status: 0
    output:
      items:
        - cluster: main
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
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: failed
          openedAt: "2030-01-01T00:02:04.919Z"
          closedAt: null
          runningImageID: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d
          trigger: cli
          reason: new-content
          outcome: open
          attempts: 1
          lastError: "container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image"
          impact: null
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: rolled
          openedAt: "2030-01-01T00:02:04.928Z"
          closedAt: "2030-01-01T00:02:06.787Z"
          runningImageID: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          name: gated
          openedAt: "2030-01-01T00:02:05.174Z"
          closedAt: null
          runningImageID: 127.0.0.1:40355/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          trigger: cli
          reason: new-content
          outcome: open
          attempts: 0
          lastError: null
          impact:
            digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
            result: safe
            summary: no Subscription changes
  history --served:
    status: 0
    output:
      items:
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: delivered
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: "2030-01-01T00:00:00.995Z"
          cause: first-seen
          by: null
          reason: null
          health: healthy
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
          name: gated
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
          name: rolled
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: "2030-01-01T00:02:05.218Z"
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: unhealthy
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: failed
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: delivered
          digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          from: "2030-01-01T00:00:00.995Z"
          until: null
          cause: roll
          by: null
          reason: null
          health: healthy
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: rolled
          digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          from: "2030-01-01T00:02:05.218Z"
          until: null
          cause: roll
          by: null
          reason: null
          health: settling
