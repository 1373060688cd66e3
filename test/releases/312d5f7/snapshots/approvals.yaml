# Recorded from 312d5f7 by record.mjs. Don't edit it.
time: "2030-01-01T00:15:14.558Z"
registry: 127.0.0.1:39079
tags:
  served: v3
  delayed: v2
  unseen: v2
  harmed: harmful
settings:
  - name: main
    mode: roll
clusters:
  main:
    running:
      delayed-ezopo: v1
      harmed-lhfb2: v1
      served-6e02a61ffb31: v2
      unseen-i8k0d: v1
    catalogsources:
      - metadata:
          namespace: olm
          name: delayed
          annotations:
            catalog-poller/gate: manual
            catalog-poller/roll-after: 24h
            catalog-poller/follow: 127.0.0.1:39079/index:delayed
            catalog-poller/approved: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
            catalog-poller/approval: '{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:04.446Z","by":"admin","reason":"scheduled","now":false}'
          uid: 00000000-0000-4000-8000-000000000009
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "81"
        spec:
          sourceType: grpc
          image: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: delayed
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: delayed.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: harmed
          annotations:
            catalog-poller/gate: impact
            catalog-poller/follow: 127.0.0.1:39079/index:harmed
          uid: 00000000-0000-4000-8000-000000000013
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "49"
        spec:
          sourceType: grpc
          image: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: harmed
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: harmed.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: served
          annotations:
            catalog-poller/gate: manual
            catalog-poller/follow: 127.0.0.1:39079/index:served
            catalog-poller/approved: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
            catalog-poller/approval: '{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:03.521Z","by":"admin","reason":"reviewed","now":false}'
          uid: 00000000-0000-4000-8000-000000000004
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 2
          resourceVersion: "90"
        spec:
          sourceType: grpc
          image: 127.0.0.1:39079/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: served
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: served.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: unseen
          annotations:
            catalog-poller/gate: manual
            catalog-poller/follow: 127.0.0.1:39079/index:unseen
            catalog-poller/approved: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
            catalog-poller/approval: '{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:15:12.032Z","by":"admin","reason":"late","now":false}'
          uid: 00000000-0000-4000-8000-00000000000e
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "115"
        spec:
          sourceType: grpc
          image: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: unseen
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: unseen.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
    clustercatalogs: []
    pods:
      - apiVersion: v1
        kind: Pod
        metadata:
          generateName: delayed-
          labels:
            olm.catalogSource: delayed
            olm.managed: "true"
            olm.pod-spec-hash: 29f86e795d030a566f383c2f78f45940ab1a29
          annotations:
            catalog-poller/gate: manual
            catalog-poller/roll-after: 24h
            catalog-poller/follow: 127.0.0.1:39079/index:delayed
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: delayed
              uid: 00000000-0000-4000-8000-000000000009
              controller: true
              blockOwnerDeletion: false
          name: delayed-ezopo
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
              image: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: delayed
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
              image: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          generateName: harmed-
          labels:
            olm.catalogSource: harmed
            olm.managed: "true"
            olm.pod-spec-hash: e6726bcd99c480bd80eccb12d0a9303d08e61e
          annotations:
            catalog-poller/gate: impact
            catalog-poller/follow: 127.0.0.1:39079/index:harmed
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: harmed
              uid: 00000000-0000-4000-8000-000000000013
              controller: true
              blockOwnerDeletion: false
          name: harmed-lhfb2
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
              image: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: harmed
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
              image: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          name: served-6e02a61ffb31
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: served
              uid: 00000000-0000-4000-8000-000000000004
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: 726dc39bb6b0383b53f6cad4fa8800c8c9071e
            olm.catalogSource: served
          annotations:
            catalog-poller/gate: manual
            catalog-poller/follow: 127.0.0.1:39079/index:served
            catalog-poller/approved: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
            catalog-poller/approval: '{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:03.521Z","by":"admin","reason":"reviewed","now":false}'
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
            catalog-poller/roll-digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"approval","by":"admin","reason":"reviewed"}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000030
            catalog-poller/roll-generation: "1"
          uid: 00000000-0000-4000-8000-00000000002f
          creationTimestamp: "2030-01-01T00:00:05Z"
          generation: 1
          resourceVersion: "109"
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
              image: 127.0.0.1:39079/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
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
          serviceAccountName: served
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:00:05Z"
          podIP: 10.244.0.5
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
              image: 127.0.0.1:39079/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
              imageID: 127.0.0.1:39079/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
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
          generateName: unseen-
          labels:
            olm.catalogSource: unseen
            olm.managed: "true"
            olm.pod-spec-hash: b89ecae6a09e68e218b637b8e4d92cdf7e77e0
          annotations:
            catalog-poller/gate: manual
            catalog-poller/follow: 127.0.0.1:39079/index:unseen
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: unseen
              uid: 00000000-0000-4000-8000-00000000000e
              controller: true
              blockOwnerDeletion: false
          name: unseen-i8k0d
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
              image: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: unseen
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
              image: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          namespace: team-harmed
          name: demo
          uid: 00000000-0000-4000-8000-00000000001a
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "54"
        spec:
          name: demo
          channel: stable
          source: harmed
          sourceNamespace: olm
        status:
          state: AtLatestKnown
          installedCSV: demo.v1.0.0
          currentCSV: demo.v1.0.0
          lastUpdated: "2030-01-01T00:00:00.018Z"
    clusterserviceversions:
      - apiVersion: operators.coreos.com/v1alpha1
        kind: ClusterServiceVersion
        metadata:
          namespace: team-harmed
          name: demo.v1.0.0
          uid: 00000000-0000-4000-8000-000000000019
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "52"
        spec:
          version: 1.0.0
        status:
          phase: Succeeded
          reason: InstallSucceeded
          lastTransitionTime: "2030-01-01T00:00:00.018Z"
    configmaps:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.delayed
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "82"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000022
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"delayed","uid":"00000000-0000-4000-8000-000000000009"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:02.305Z","closedAt":null,"runningImageID":"127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000000c","lastAttempt":null,"impact":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","result":"safe","summary":"no Subscription changes"},"gated":true,"heldBy":"timing","told":["gate-held"]}],"handover":null,"queued":false,"running":"127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:00:00.929Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:01.894Z"}],"approval":{"key":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a 2030-01-01T00:00:04.446Z","at":"2030-01-01T00:00:05.481Z","on":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","spent":false}},"health":{"status":"healthy","at":"2030-01-01T00:00:00.765Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.765Z","offeredAt":"2030-01-01T00:00:00.929Z","healthyAt":"2030-01-01T00:00:00.765Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000000c 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"},"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:00:02.305Z"},"wakeAt":"2030-01-02T00:00:01.894Z"}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.harmed
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "79"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000024
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"harmed","uid":"00000000-0000-4000-8000-000000000013"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0","images":[{"platform":null,"manifest":"sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0","config":"sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:02.437Z","closedAt":null,"runningImageID":"127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000016","lastAttempt":null,"impact":{"digest":"sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0","result":"harmful","summary":"Subscription team-harmed/demo: It stays at demo.v1.0.0: nothing on offer in channel stable replaces or skips it, so it gets no more upgrades"},"gated":true,"heldBy":"gate","told":["gate-held"]}],"handover":null,"queued":false,"sighted":{"target":"sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3","at":"2030-01-01T00:00:02.437Z"},"running":"127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:00:00.910Z"},{"digest":"sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0","at":"2030-01-01T00:00:01.893Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:00:00.765Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.765Z","offeredAt":"2030-01-01T00:00:00.910Z","healthyAt":"2030-01-01T00:00:00.765Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000016 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.served
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "114"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000025
          creationTimestamp: "2030-01-01T00:00:01Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"served","uid":"00000000-0000-4000-8000-000000000004"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]},{"digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","images":[{"platform":null,"manifest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","config":"sha256:3bf2e4da3d326a96024bf5fd076aa4427d560ee09a955d8e203a679459374a46"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:02.330Z","closedAt":"2030-01-01T00:00:07.550Z","runningImageID":"127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000007","lastAttempt":"00000000-0000-4000-8000-00000000002f","impact":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","result":"safe","summary":"no Subscription changes"},"gated":true,"told":["gate-held","rolled"]},{"openedAt":"2030-01-01T00:15:11.130Z","closedAt":null,"runningImageID":"127.0.0.1:39079/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","registryDigest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000002f","lastAttempt":null,"impact":{"digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","result":"safe","summary":"no Subscription changes"},"gated":true,"heldBy":"gate","told":["gate-held"]}],"handover":null,"queued":false,"sighted":{"target":"sha256:3bf2e4da3d326a96024bf5fd076aa4427d560ee09a955d8e203a679459374a46","at":"2030-01-01T00:15:11.130Z"},"attempts":[{"id":"00000000-0000-4000-8000-00000000002f","image":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","approval":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a 2030-01-01T00:00:03.521Z","at":"2030-01-01T00:00:05.733Z"}],"running":"127.0.0.1:39079/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","lock":{"tag":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","seen":[{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:01.894Z"},{"digest":"sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b","at":"2030-01-01T00:15:10.605Z"}],"approval":{"key":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a 2030-01-01T00:00:03.521Z","at":"2030-01-01T00:00:05.546Z","on":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","spent":true},"written":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","provenance":{"cause":"approval","by":"admin","reason":"reviewed"}}},"health":{"status":"healthy","at":"2030-01-01T00:15:10.442Z","digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","since":"2030-01-01T00:00:05.967Z","before":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","status":"healthy"},"failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.765Z","offeredAt":"2030-01-01T00:00:00.931Z","healthyAt":"2030-01-01T00:00:00.765Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","servedAt":"2030-01-01T00:00:05.359Z","offeredAt":"2030-01-01T00:00:01.894Z","healthyAt":"2030-01-01T00:15:10.442Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000002f 127.0.0.1:39079/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:00:05.967Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.unseen
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "75"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000023
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"unseen","uid":"00000000-0000-4000-8000-00000000000e"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:02.331Z","closedAt":null,"runningImageID":"127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000011","lastAttempt":null,"impact":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","result":"safe","summary":"no Subscription changes"},"gated":true,"heldBy":"gate","told":["gate-held"]}],"handover":null,"queued":false,"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:00:02.331Z"},"running":"127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:00:00.941Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:00:01.909Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:00:00.765Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.765Z","offeredAt":"2030-01-01T00:00:00.941Z","healthyAt":"2030-01-01T00:00:00.765Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000011 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: content.olm.delayed
          ownerReferences:
            - apiVersion: v1
              kind: ConfigMap
              name: catalogsource.olm.delayed
              uid: 00000000-0000-4000-8000-000000000022
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000026
          creationTimestamp: "2030-01-01T00:00:02Z"
          resourceVersion: "67"
        binaryData:
          content.json.gz: H4sIAAAAAAAAA3VQy27DIBD8lWrPyAJs04Rrf6D3ygdglzgKfgg/pMryv1fYUaTE6Q1mZmdmd4Eb/YKGoTayVBpRlGQtemPdyaNSsuC5Q3RFiVZ5kbuTcUp+Fsid4mfuhLTybKXMraJC8g9gcImmr0Ev0Bt3MxcaQP8s0JqGQANS0wEDJG+mMH7Vpm0ppPzR2EDAwO3Q09CD7LynSPhqmM0iExkHBpH6YFyKfBB8I2aKw7VrQcMuXdnB4ShMyFox6MaaYmpUpYRhTK+E26nFcNzvfzMG1+Z+EYDqTQfxtuzL2JY9tUgumP0a1cqgj50N1NxrzuL76d90kTbhH9w+dPLxAQAA
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: content.olm.harmed
          ownerReferences:
            - apiVersion: v1
              kind: ConfigMap
              name: catalogsource.olm.harmed
              uid: 00000000-0000-4000-8000-000000000024
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002c
          creationTimestamp: "2030-01-01T00:00:02Z"
          resourceVersion: "77"
        binaryData:
          content.json.gz: H4sIAAAAAAAAA8WQy2rDMBBFf6XMWhiNbEWyt/2B7osXI80oDvUj2E6gBP97cRwKScmmXXQl6QqdOzoX+JBPqGBqyNhdJZKiDSERa2PJRF1wZOfL0ptS+5wYjUftTb5LXlg7tEVMpA2KFZKQv4CC/UjHBqoLHCl+0F4mqN4v0FMnUAFLN4AClkSndn5tqO+lXftnCq2AgrhFd4++L4eUZBR+BGZnnZWZBgVnGafD0EMFW7LUCoa5kXHl1QpGmeZ1t+bh1HP7c7rnMAWH7vYfgHq5Qk49S2xpG6peFBzHIbTS3frO+HZ37oZRroV31jE45KjXxXk03sXC2wK9EesCGoeFZaTAeYqFRRfZkpA1ZKN1CQ3/l3XM9IOoLfmV9WewP1tf6uULTrLNo+YCAAA=
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: content.olm.served
          ownerReferences:
            - apiVersion: v1
              kind: ConfigMap
              name: catalogsource.olm.served
              uid: 00000000-0000-4000-8000-000000000025
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000027
          resourceVersion: "112"
          creationTimestamp: "2030-01-01T00:00:02Z"
        binaryData:
          content.json.gz: H4sIAAAAAAAAA9VSy2rDMBD8lbJnEWS9HPvaH+i9+LDSruIQv7CdQAn+9+IkBBLHlJ5Kb9I+Zndm5wwH/oIchhKVdbn2UbEh1KSVw8xJZXy0kWTqEI1RKVknmWWGmbW0ZSU1ujQzNtOpQePeQMCux66E/AwdhgPueID88wwN1gw5ENctCCCOeKzG9xKbhqt5/oi+YhAQrqGHpnuyjZF7pmfAzSnZqI0EAT13FYZ55D2RXBIn7od920AO19JJLBCSNQS5QEheIywL58hUCGjHkvuZUzFPGMb5Ncf9saFqqdA6mIB9fdMUoFhl8bzsj23qpUpPbZeVjw1xqPB6hmIS0PWtr7i+sTslHw//uu35Qu/BZ0SJZe8pog/bSM4pI3UgCsaSdzHRYYvBqdSQDE5mMiTKq8wrpb1jo+Tf+WxN3xXf/GeX/P7cUzF9A/TFgStRBAAA
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: content.olm.unseen
          ownerReferences:
            - apiVersion: v1
              kind: ConfigMap
              name: catalogsource.olm.unseen
              uid: 00000000-0000-4000-8000-000000000023
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002a
          creationTimestamp: "2030-01-01T00:00:02Z"
          resourceVersion: "71"
        binaryData:
          content.json.gz: H4sIAAAAAAAAA3VQy27DIBD8lWrPyAJs04Rrf6D3ygdglzgKfgg/pMryv1fYUaTE6Q1mZmdmd4Eb/YKGoTayVBpRlGQtemPdyaNSsuC5Q3RFiVZ5kbuTcUp+Fsid4mfuhLTybKXMraJC8g9gcImmr0Ev0Bt3MxcaQP8s0JqGQANS0wEDJG+mMH7Vpm0ppPzR2EDAwO3Q09CD7LynSPhqmM0iExkHBpH6YFyKfBB8I2aKw7VrQcMuXdnB4ShMyFox6MaaYmpUpYRhTK+E26nFcNzvfzMG1+Z+EYDqTQfxtuzL2JY9tUgumP0a1cqgj50N1NxrzuL76d90kTbhH9w+dPLxAQAA
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.delayed
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000020
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "58"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"delayed"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.harmed
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000001f
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "57"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"harmed"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.served
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "100"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000021
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"served"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:00:05.967Z","cause":"approval","by":"admin","reason":"reviewed"}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.unseen
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000001e
          creationTimestamp: "2030-01-01T00:00:00Z"
          resourceVersion: "56"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"unseen"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
printed:
  status:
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
          registryDigest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
          runningImageID: 127.0.0.1:39079/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          pod: served-6e02a61ffb31
          driftSince: "2030-01-01T00:15:11.130Z"
          verdict: drifted
          reason: new-content
          action: held
          failure: null
          message: "It is not rolled because it awaits approval at its manual gate; see catalog-poller diff, and release it with catalog-poller approve (impact, for information only: no Subscription changes); the tag has moved to 391a788af534, with other content than the pod's 54fb162d0901."
          comparison:
            runningDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
            platform: linux/amd64
            target: sha256:3bf2e4da3d326a96024bf5fd076aa4427d560ee09a955d8e203a679459374a46
            targetConfigs:
              - sha256:3bf2e4da3d326a96024bf5fd076aa4427d560ee09a955d8e203a679459374a46
            runningConfigs:
              - sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
            source: ledger
          mirror: null
          gate: manual
          impact:
            digest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
            result: safe
            summary: no Subscription changes
          rollsAt: null
          unchecked: null
          heldBy: gate
          follow: 127.0.0.1:39079/index:served
          target: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
          next: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
          waitingFor: "it awaits approval at its manual gate; see catalog-poller diff, and release it with catalog-poller approve (impact, for information only: no Subscription changes)"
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
          action: would-roll
          failure: null
          message: The tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec; sync would roll it with the surge strategy.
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
          heldBy: null
          follow: 127.0.0.1:39079/index:unseen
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
          kind: CatalogSource
          namespace: olm
          name: delayed
          openedAt: "2030-01-01T00:00:02.305Z"
          closedAt: null
          runningImageID: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
        - cluster: main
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
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: unseen
          openedAt: "2030-01-01T00:00:02.331Z"
          closedAt: null
          runningImageID: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: harmed
          openedAt: "2030-01-01T00:00:02.437Z"
          closedAt: null
          runningImageID: 127.0.0.1:39079/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
          trigger: cli
          reason: new-content
          outcome: open
          attempts: 0
          lastError: null
          impact:
            digest: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
            result: harmful
            summary: "Subscription team-harmed/demo: It stays at demo.v1.0.0: nothing on offer in channel stable replaces or skips it, so it gets no more upgrades"
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: served
          openedAt: "2030-01-01T00:15:11.130Z"
          closedAt: null
          runningImageID: 127.0.0.1:39079/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          registryDigest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
          trigger: cli
          reason: new-content
          outcome: open
          attempts: 0
          lastError: null
          impact:
            digest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
            result: safe
            summary: no Subscription changes
  history --served:
    status: 0
    output:
      items:
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: delayed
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
          name: harmed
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
          name: served
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: "2030-01-01T00:00:05.967Z"
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: unseen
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
          name: served
          digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          from: "2030-01-01T00:00:05.967Z"
          until: null
          cause: approval
          by: admin
          reason: reviewed
          health: healthy
