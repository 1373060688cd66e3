# Recorded from 312d5f7 by record.mjs. Don't edit it.
time: "2030-01-01T00:35:34.255Z"
registry: 127.0.0.1:33089
tags:
  rolled: v4
  failed: broken
  rolled-back: crashing
  watched: crashing
  pinned: v2
  previous: v2
settings:
  - name: main
    mode: roll
clusters:
  main:
    running:
      failed-ezopo: v1
      pinned-oqalr: v1
      previous-42e56059779a: v1
      rolled-b4e84cebadb2: v4
      rolled-back-2ee733980a2f: v1
      watched-dee5c273e4f2: crashing
    catalogsources:
      - metadata:
          namespace: olm
          name: failed
          annotations:
            catalog-poller/follow: 127.0.0.1:33089/index:failed
          uid: 00000000-0000-4000-8000-000000000009
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "27"
        spec:
          sourceType: grpc
          image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          name: pinned
          annotations:
            catalog-poller/follow: 127.0.0.1:33089/index:pinned
            catalog-poller/pinned: '{"original":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","pinned":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","ran":null,"by":"admin","reason":"audit"}'
          uid: 00000000-0000-4000-8000-000000000018
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "107"
        spec:
          sourceType: grpc
          image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: pinned
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: pinned.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: previous
          annotations:
            catalog-poller/follow: 127.0.0.1:33089/index:previous
            catalog-poller/pinned: '{"original":"127.0.0.1:33089/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","pinned":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","ran":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","by":"admin","reason":"regression"}'
          uid: 00000000-0000-4000-8000-00000000001d
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 3
          resourceVersion: "284"
        spec:
          sourceType: grpc
          image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: previous
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: previous.olm.svc:50051
            lastConnect: "2030-01-01T00:20:21Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: rolled
          annotations:
            catalog-poller/follow: 127.0.0.1:33089/index:rolled
            catalog-poller/locked: '{"image":"127.0.0.1:33089/index:rolled","updateStrategy":{"registryPoll":{"interval":"240m"}}}'
          uid: 00000000-0000-4000-8000-000000000004
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 5
          resourceVersion: "332"
        spec:
          sourceType: grpc
          image: 127.0.0.1:33089/index@sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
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
            lastConnect: "2030-01-01T00:35:27Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: rolled-back
          annotations:
            catalog-poller/follow: 127.0.0.1:33089/index:rolled-back
          uid: 00000000-0000-4000-8000-00000000000e
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 3
          resourceVersion: "216"
        spec:
          sourceType: grpc
          image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: rolled-back
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: rolled-back.olm.svc:50051
            lastConnect: "2030-01-01T00:05:10Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: watched
          annotations:
            catalog-poller/follow: 127.0.0.1:33089/index:watched
          uid: 00000000-0000-4000-8000-000000000013
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 2
          resourceVersion: "333"
        spec:
          sourceType: grpc
          image: 127.0.0.1:33089/index@sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: watched
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: watched.olm.svc:50051
            lastConnect: "2030-01-01T00:35:27Z"
            lastObservedState: READY
    clustercatalogs: []
    pods:
      - apiVersion: v1
        kind: Pod
        metadata:
          generateName: failed-
          labels:
            olm.catalogSource: failed
            olm.managed: "true"
            olm.pod-spec-hash: 3216fcf833ebd700bf7dbef19a183f39c22fb8
          annotations:
            catalog-poller/follow: 127.0.0.1:33089/index:failed
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: failed
              uid: 00000000-0000-4000-8000-000000000009
              controller: true
              blockOwnerDeletion: false
          name: failed-ezopo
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
              image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
              image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          generateName: pinned-
          labels:
            olm.catalogSource: pinned
            olm.managed: "true"
            olm.pod-spec-hash: 1c3263a1aec40e70548ae37ef4615df84d83e0
          annotations:
            catalog-poller/follow: 127.0.0.1:33089/index:pinned
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: pinned
              uid: 00000000-0000-4000-8000-000000000018
              controller: true
              blockOwnerDeletion: false
          name: pinned-oqalr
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
              image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: pinned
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
              image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          name: previous-42e56059779a
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: previous
              uid: 00000000-0000-4000-8000-00000000001d
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: 4bad4cb78e5b4fe684d7534076e6430525fb76
            olm.catalogSource: previous
          annotations:
            catalog-poller/follow: 127.0.0.1:33089/index:previous
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: command
            catalog-poller/roll-digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"pin","by":"admin","reason":"regression"}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000050
            catalog-poller/roll-generation: "2"
          uid: 00000000-0000-4000-8000-00000000004f
          creationTimestamp: "2030-01-01T00:20:21Z"
          generation: 1
          resourceVersion: "289"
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
              image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: previous
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:20:21Z"
          podIP: 10.244.0.19
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:20:21Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:20:21Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:20:21Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:20:21Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:20:21Z"
              lastState: {}
      - apiVersion: v1
        kind: Pod
        metadata:
          name: rolled-b4e84cebadb2
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: rolled
              uid: 00000000-0000-4000-8000-000000000004
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: 770d2120e1d41edd7b140f6ae4a65cf71366c9
            olm.catalogSource: rolled
          annotations:
            catalog-poller/follow: 127.0.0.1:33089/index:rolled
            catalog-poller/locked: '{"image":"127.0.0.1:33089/index:rolled","updateStrategy":{"registryPoll":{"interval":"240m"}}}'
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: sha256:366cdd1ce421153185eaaded0cd067d39e6ea175eac1337d03186dd47cf01483
            catalog-poller/roll-digest: sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"roll","by":null,"reason":null}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000057
            catalog-poller/roll-generation: "4"
          uid: 00000000-0000-4000-8000-000000000055
          creationTimestamp: "2030-01-01T00:35:26Z"
          generation: 1
          resourceVersion: "352"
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
              image: 127.0.0.1:33089/index@sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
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
          startTime: "2030-01-01T00:35:26Z"
          podIP: 10.244.0.21
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:35:26Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:35:26Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:35:26Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:35:26Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:33089/index@sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
              imageID: 127.0.0.1:33089/index@sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:35:26Z"
              lastState: {}
      - apiVersion: v1
        kind: Pod
        metadata:
          name: rolled-back-2ee733980a2f
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: rolled-back
              uid: 00000000-0000-4000-8000-00000000000e
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: a65ad2232084f76590a0c5fbbfe138fd0b2ebf
            olm.catalogSource: rolled-back
          annotations:
            catalog-poller/follow: 127.0.0.1:33089/index:rolled-back
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
            catalog-poller/roll-digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"rollback","by":null,"reason":"container registry-server exited with code 1 (catalog crashing is broken: cannot load the catalog)"}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000046
            catalog-poller/roll-generation: "2"
          uid: 00000000-0000-4000-8000-000000000045
          creationTimestamp: "2030-01-01T00:05:11Z"
          generation: 1
          resourceVersion: "236"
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
              image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: rolled-back
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:05:11Z"
          podIP: 10.244.0.15
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:05:11Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:05:11Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:05:11Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:05:11Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:05:11Z"
              lastState: {}
      - apiVersion: v1
        kind: Pod
        metadata:
          name: watched-dee5c273e4f2
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: watched
              uid: 00000000-0000-4000-8000-000000000013
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: 329b2ee6cee7f821e4f211a9ae264109379b77
            olm.catalogSource: watched
          annotations:
            catalog-poller/follow: 127.0.0.1:33089/index:watched
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: sha256:3a51d2961b398072fd75afc663fce749a35beed243618c340ac23b0d88ad0d73
            catalog-poller/roll-digest: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"roll","by":null,"reason":null}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000058
            catalog-poller/roll-generation: "1"
          uid: 00000000-0000-4000-8000-000000000056
          creationTimestamp: "2030-01-01T00:35:26Z"
          generation: 1
          resourceVersion: "356"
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
              image: 127.0.0.1:33089/index@sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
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
          serviceAccountName: watched
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:35:26Z"
          podIP: 10.244.0.22
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:35:26Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:35:26Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:35:26Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:35:26Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:33089/index@sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
              imageID: 127.0.0.1:33089/index@sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:35:26Z"
              lastState: {}
    subscriptions: []
    clusterserviceversions: []
    configmaps:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.failed
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "373"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002e
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"failed","uid":"00000000-0000-4000-8000-000000000009"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","images":[{"platform":null,"manifest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","config":"sha256:e18cc4e66f1e2329ea07b2ccfba4b4139f9ade2f8f1c84bbdcf2b562c7e0b031"}]}],"backoff":[{"target":"sha256:e18cc4e66f1e2329ea07b2ccfba4b4139f9ade2f8f1c84bbdcf2b562c7e0b031","failures":1,"retryAt":"2030-01-01T00:40:31.733Z","code":"crashed","message":"container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image","digest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","approval":"null "}],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:35:31.521Z","closedAt":null,"runningImageID":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","trigger":"cli","reason":"new-content","outcome":"open","attempts":1,"lastError":"container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image","podUID":"00000000-0000-4000-8000-00000000000c","lastAttempt":"00000000-0000-4000-8000-00000000005d","heldBy":"backoff","told":["roll-failed"]}],"handover":null,"queued":false,"sighted":{"target":"sha256:e18cc4e66f1e2329ea07b2ccfba4b4139f9ade2f8f1c84bbdcf2b562c7e0b031","at":"2030-01-01T00:35:31.521Z"},"attempts":[{"id":"00000000-0000-4000-8000-00000000005d","image":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","approval":"null ","at":"2030-01-01T00:35:31.558Z"}],"running":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:00:00.439Z"},{"digest":"sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d","at":"2030-01-01T00:35:31.521Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:00:00.378Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.378Z","offeredAt":"2030-01-01T00:00:00.439Z","healthyAt":"2030-01-01T00:00:00.378Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000000c 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.pinned
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "108"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002a
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"pinned","uid":"00000000-0000-4000-8000-000000000018"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[],"handover":null,"queued":false,"lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:00:00.416Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:06.708Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:00:00.378Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.378Z","offeredAt":"2030-01-01T00:00:00.416Z","healthyAt":"2030-01-01T00:00:00.378Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000001b 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.previous
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "295"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000026
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"previous","uid":"00000000-0000-4000-8000-00000000001d"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:06.760Z","closedAt":"2030-01-01T00:00:08.596Z","runningImageID":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000020","lastAttempt":"00000000-0000-4000-8000-000000000038","told":["rolled"]}],"handover":null,"queued":false,"attempts":[{"id":"00000000-0000-4000-8000-000000000038","image":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","approval":"null ","at":"2030-01-01T00:00:06.960Z"}],"lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:06.759Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:35:26.347Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","since":"2030-01-01T00:20:21.000Z","before":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","status":"settling"},"failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.378Z","offeredAt":"2030-01-01T00:00:00.430Z","healthyAt":"2030-01-01T00:00:00.378Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","servedAt":"2030-01-01T00:00:06.563Z","offeredAt":"2030-01-01T00:00:06.759Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000004f 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:20:21.000Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.rolled
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "357"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000027
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"rolled","uid":"00000000-0000-4000-8000-000000000004"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]},{"digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","images":[{"platform":null,"manifest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","config":"sha256:3bf2e4da3d326a96024bf5fd076aa4427d560ee09a955d8e203a679459374a46"}]},{"digest":"sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","images":[{"platform":null,"manifest":"sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","config":"sha256:366cdd1ce421153185eaaded0cd067d39e6ea175eac1337d03186dd47cf01483"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:06.765Z","closedAt":"2030-01-01T00:00:08.792Z","runningImageID":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000031","lastAttempt":"00000000-0000-4000-8000-00000000003b","told":["rolled"]},{"openedAt":"2030-01-01T00:20:16.655Z","closedAt":"2030-01-01T00:20:18.600Z","runningImageID":"127.0.0.1:33089/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","registryDigest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000003b","lastAttempt":"00000000-0000-4000-8000-00000000004b","told":["rolled"]},{"openedAt":"2030-01-01T00:35:26.604Z","closedAt":"2030-01-01T00:35:28.652Z","runningImageID":"127.0.0.1:33089/index@sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","registryDigest":"sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000004b","lastAttempt":"00000000-0000-4000-8000-000000000055","told":["rolled"]}],"handover":null,"queued":false,"attempts":[{"id":"00000000-0000-4000-8000-000000000055","image":"sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","approval":"null ","at":"2030-01-01T00:35:26.696Z"}],"running":"127.0.0.1:33089/index@sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","lock":{"tag":"sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","seen":[{"digest":"sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","at":"2030-01-01T00:35:26.604Z"}],"written":{"digest":"sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","provenance":{"cause":"roll","by":null,"reason":null}},"watch":{"digest":"sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","content":"sha256:366cdd1ce421153185eaaded0cd067d39e6ea175eac1337d03186dd47cf01483","good":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","until":"2030-01-01T00:45:27.093Z"}},"health":{"status":"settling","at":"2030-01-01T00:35:26.347Z","digest":"sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","since":"2030-01-01T00:35:27.004Z","before":{"digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","status":"healthy"},"failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.378Z","healthyAt":"2030-01-01T00:00:00.378Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","servedAt":"2030-01-01T00:00:06.563Z","offeredAt":"2030-01-01T00:00:06.764Z","healthyAt":"2030-01-01T00:20:16.562Z"},{"digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","servedAt":"2030-01-01T00:20:16.562Z","offeredAt":"2030-01-01T00:20:16.655Z","healthyAt":"2030-01-01T00:35:26.347Z"},{"digest":"sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","servedAt":"2030-01-01T00:35:26.347Z","offeredAt":"2030-01-01T00:35:26.604Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000055 127.0.0.1:33089/index@sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","digest":"sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","from":"2030-01-01T00:35:27.004Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.rolled-back
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "293"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002b
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"rolled-back","uid":"00000000-0000-4000-8000-00000000000e"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","images":[{"platform":null,"manifest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","config":"sha256:3a51d2961b398072fd75afc663fce749a35beed243618c340ac23b0d88ad0d73"}]}],"backoff":[{"target":"sha256:3a51d2961b398072fd75afc663fce749a35beed243618c340ac23b0d88ad0d73","failures":1,"retryAt":"2030-01-01T00:10:11.842Z","code":"rolled-back","message":"it stopped serving after its roll (container registry-server exited with code 1 (catalog crashing is broken: cannot load the catalog))","digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","approval":"null "}],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:06.778Z","closedAt":"2030-01-01T00:00:08.642Z","runningImageID":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000011","lastAttempt":"00000000-0000-4000-8000-00000000003a","told":["rolled"]},{"openedAt":"2030-01-01T00:05:13.705Z","closedAt":"2030-01-01T00:05:13.705Z","runningImageID":"127.0.0.1:33089/index@sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","registryDigest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000045","lastAttempt":null,"told":["rolled"]},{"openedAt":"2030-01-01T00:05:13.705Z","closedAt":null,"runningImageID":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000045","lastAttempt":null,"heldBy":"backoff"}],"handover":null,"queued":false,"attempts":[{"id":"00000000-0000-4000-8000-00000000003a","image":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","approval":"null ","at":"2030-01-01T00:00:06.983Z"},{"id":"00000000-0000-4000-8000-000000000045","image":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","approval":"null ","at":"2030-01-01T00:05:11.901Z"}],"running":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","seen":[{"digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","at":"2030-01-01T00:00:06.777Z"}],"written":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","provenance":{"cause":"rollback","by":null,"reason":"container registry-server exited with code 1 (catalog crashing is broken: cannot load the catalog)"}}},"health":{"status":"healthy","at":"2030-01-01T00:35:26.347Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","since":"2030-01-01T00:05:12.121Z","before":{"digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","status":"failed"},"failing":[],"failedAt":"2030-01-01T00:05:11.758Z","recovered":{"at":"2030-01-01T00:05:11.758Z","what":"the catalog"},"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.378Z","offeredAt":"2030-01-01T00:00:00.436Z","healthyAt":"2030-01-01T00:35:26.347Z"},{"digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","servedAt":"2030-01-01T00:00:06.563Z","offeredAt":"2030-01-01T00:00:06.777Z"}]},"notices":[{"event":"rolled-back","key":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b 2030-01-01T00:10:07.147Z","message":"The new content stopped serving after its roll: container registry-server exited with code 1 (catalog crashing is broken: cannot load the catalog). The catalog goes back to sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381. Push a fix, or approve sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b to try it again.","at":"2030-01-01T00:05:11.842Z","told":true}],"served":{"key":"00000000-0000-4000-8000-000000000045 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:05:12.121Z"},"sighted":{"target":"sha256:3a51d2961b398072fd75afc663fce749a35beed243618c340ac23b0d88ad0d73","at":"2030-01-01T00:05:12.198Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.watched
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "358"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002c
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"watched","uid":"00000000-0000-4000-8000-000000000013"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","images":[{"platform":null,"manifest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","config":"sha256:3a51d2961b398072fd75afc663fce749a35beed243618c340ac23b0d88ad0d73"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:35:26.624Z","closedAt":"2030-01-01T00:35:28.666Z","runningImageID":"127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000016","lastAttempt":"00000000-0000-4000-8000-000000000056","told":["rolled"]}],"handover":null,"queued":false,"attempts":[{"id":"00000000-0000-4000-8000-000000000056","image":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","approval":"null ","at":"2030-01-01T00:35:26.714Z"}],"running":"127.0.0.1:33089/index@sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","lock":{"tag":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","seen":[{"digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","at":"2030-01-01T00:35:26.624Z"}],"written":{"digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","provenance":{"cause":"roll","by":null,"reason":null}},"watch":{"digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","content":"sha256:3a51d2961b398072fd75afc663fce749a35beed243618c340ac23b0d88ad0d73","good":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","until":"2030-01-01T00:45:27.103Z"}},"health":{"status":"settling","at":"2030-01-01T00:35:26.347Z","digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","since":"2030-01-01T00:35:27.005Z","before":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","status":"healthy"},"failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.378Z","offeredAt":"2030-01-01T00:00:00.438Z","healthyAt":"2030-01-01T00:00:00.378Z"},{"digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","servedAt":"2030-01-01T00:35:26.347Z","offeredAt":"2030-01-01T00:35:26.624Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000056 127.0.0.1:33089/index@sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","from":"2030-01-01T00:35:27.005Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.failed
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002d
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "83"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"failed"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.pinned
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000025
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "75"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"pinned"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.previous
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "294"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000023
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"previous"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:00:07.022Z","cause":"roll","by":null,"reason":null,"health":"settling"},{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:20:21.000Z","cause":"pin","by":"admin","reason":"regression"}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.rolled
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "337"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000024
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"rolled"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:00:07.232Z","cause":"roll","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","from":"2030-01-01T00:20:16.944Z","cause":"roll","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928","from":"2030-01-01T00:35:27.004Z","cause":"roll","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.rolled-back
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "226"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000028
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"rolled-back"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","from":"2030-01-01T00:00:07.051Z","cause":"roll","by":null,"reason":null,"health":"failed"},{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:05:12.121Z","cause":"rollback","by":null,"reason":"container registry-server exited with code 1 (catalog crashing is broken: cannot load the catalog)"}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.watched
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "339"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000029
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"watched"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b","from":"2030-01-01T00:35:27.005Z","cause":"roll","by":null,"reason":null}]}'
printed:
  status:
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
          action: backoff
          failure: crashed
          message: "The last roll failed: container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image; next try at 2030-01-01T00:40:31.733Z, or at once on a new push; the tag has moved to 4b1625003e86, with other content than the pod's 18f91fdd67ec."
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
        - event: catalog.checked
          cluster: main
          kind: CatalogSource
          namespace: olm
          name: pinned
          image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: pinned-oqalr
          driftSince: null
          verdict: skipped
          reason: pinned
          action: none
          failure: null
          message: It is pinned by admin (audit), so it follows its tag only after unpin.
          comparison: null
          mirror: null
          gate: null
          impact: null
          rollsAt: null
          unchecked: null
          heldBy: null
          follow: 127.0.0.1:33089/index:pinned
          target: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          name: previous
          image: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: previous-42e56059779a
          driftSince: null
          verdict: skipped
          reason: pinned
          action: none
          failure: null
          message: It is pinned by admin (regression), so it follows its tag only after unpin.
          comparison: null
          mirror: null
          gate: null
          impact: null
          rollsAt: null
          unchecked: null
          heldBy: null
          follow: 127.0.0.1:33089/index:previous
          target: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          name: rolled
          image: 127.0.0.1:33089/index@sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
          runningImageID: 127.0.0.1:33089/index@sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
          pod: rolled-b4e84cebadb2
          driftSince: null
          verdict: in-sync
          reason: same-digest
          action: none
          failure: null
          message: The pod runs the tag's digest 0ada38f4cf86.
          comparison:
            runningDigest: sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
            platform: null
            target: null
            targetConfigs:
              - sha256:366cdd1ce421153185eaaded0cd067d39e6ea175eac1337d03186dd47cf01483
            runningConfigs:
              - sha256:366cdd1ce421153185eaaded0cd067d39e6ea175eac1337d03186dd47cf01483
            source: tag
          mirror: null
          gate: null
          impact: null
          rollsAt: null
          unchecked: null
          heldBy: null
          follow: 127.0.0.1:33089/index:rolled
          target: sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
          next: null
          waitingFor: null
          enforced: true
          digestMissing: false
          servingDigest: sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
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
          health: healthy
          healthReason: null
          failedOperators: []
          after: null
          untested: null
        - event: catalog.checked
          cluster: main
          kind: CatalogSource
          namespace: olm
          name: watched
          image: 127.0.0.1:33089/index@sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
          runningImageID: 127.0.0.1:33089/index@sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
          pod: watched-dee5c273e4f2
          driftSince: null
          verdict: in-sync
          reason: same-digest
          action: none
          failure: null
          message: The pod runs the tag's digest 3ec259878b54.
          comparison:
            runningDigest: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
            platform: null
            target: null
            targetConfigs:
              - sha256:3a51d2961b398072fd75afc663fce749a35beed243618c340ac23b0d88ad0d73
            runningConfigs:
              - sha256:3a51d2961b398072fd75afc663fce749a35beed243618c340ac23b0d88ad0d73
            source: tag
          mirror: null
          gate: null
          impact: null
          rollsAt: null
          unchecked: null
          heldBy: null
          follow: 127.0.0.1:33089/index:watched
          target: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
          next: null
          waitingFor: null
          enforced: true
          digestMissing: false
          servingDigest: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
          hold: null
          health: settling
          healthReason: the catalog has just rolled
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
          name: previous
          openedAt: "2030-01-01T00:00:06.760Z"
          closedAt: "2030-01-01T00:00:08.596Z"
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
          name: rolled-back
          openedAt: "2030-01-01T00:00:06.778Z"
          closedAt: "2030-01-01T00:00:08.642Z"
          runningImageID: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
          trigger: cli
          reason: new-content
          outcome: rolled
          attempts: 1
          lastError: null
          impact: null
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: rolled-back
          openedAt: "2030-01-01T00:05:13.705Z"
          closedAt: "2030-01-01T00:05:13.705Z"
          runningImageID: 127.0.0.1:33089/index@sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
          registryDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          trigger: cli
          reason: new-content
          outcome: rolled
          attempts: 0
          lastError: null
          impact: null
        - cluster: main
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
          name: previous
          openedAt: "2030-01-01T00:20:21.000Z"
          closedAt: "2030-01-01T00:20:21.000Z"
          runningImageID: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          registryDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          trigger: pin
          reason: pinned
          outcome: pinned
          attempts: 0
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
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: watched
          openedAt: "2030-01-01T00:35:26.624Z"
          closedAt: "2030-01-01T00:35:28.666Z"
          runningImageID: 127.0.0.1:33089/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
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
