# Recorded from 312d5f7 by record.mjs. Don't edit it.
time: "2030-01-01T00:00:15.764Z"
registry: 127.0.0.1:44551
tags:
  gated: v2
  delayed: v2
  plain: v1
  hotfix: fix
settings:
  - name: main
    mode: roll
clusters:
  main:
    running:
      delayed-197b0f3cff2e: fix
      gated-7e27bb3a653c: fix
      plain-c4f416fe994f: v1
    catalogsources:
      - metadata:
          namespace: olm
          name: delayed
          annotations:
            catalog-poller/roll-after: 24h
            catalog-poller/follow: 127.0.0.1:44551/index:delayed
            catalog-poller/approved: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
            catalog-poller/approval: '{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","at":"2030-01-01T00:00:03.809Z","by":"admin","reason":"CVE-1","now":true}'
          uid: 00000000-0000-4000-8000-000000000009
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 2
          resourceVersion: "103"
        spec:
          sourceType: grpc
          image: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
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
            lastConnect: "2030-01-01T00:00:06Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: gated
          annotations:
            catalog-poller/gate: manual
            catalog-poller/follow: 127.0.0.1:44551/index:gated
            catalog-poller/approved: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
            catalog-poller/approval: '{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","at":"2030-01-01T00:00:02.955Z","by":"admin","reason":"CVE-1","now":true}'
          uid: 00000000-0000-4000-8000-000000000004
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 2
          resourceVersion: "104"
        spec:
          sourceType: grpc
          image: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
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
            lastConnect: "2030-01-01T00:00:06Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: plain
          annotations:
            catalog-poller/follow: 127.0.0.1:44551/index:plain
            catalog-poller/approved: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
            catalog-poller/approval: '{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","at":"2030-01-01T00:00:04.635Z","by":"admin","reason":"CVE-1","now":true}'
          uid: 00000000-0000-4000-8000-00000000000e
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 3
          resourceVersion: "163"
        spec:
          sourceType: grpc
          image: 127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: plain
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: plain.olm.svc:50051
            lastConnect: "2030-01-01T00:00:10Z"
            lastObservedState: READY
    clustercatalogs: []
    pods:
      - apiVersion: v1
        kind: Pod
        metadata:
          name: delayed-197b0f3cff2e
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: delayed
              uid: 00000000-0000-4000-8000-000000000009
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: e5e3419378731927f89b5fefe9677a143f8ce0
            olm.catalogSource: delayed
          annotations:
            catalog-poller/roll-after: 24h
            catalog-poller/follow: 127.0.0.1:44551/index:delayed
            catalog-poller/approved: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
            catalog-poller/approval: '{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","at":"2030-01-01T00:00:03.809Z","by":"admin","reason":"CVE-1","now":true}'
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: sha256:08b8e976efa7ccdd2c3361f68c16013c7caab45f6610d5ecb0ba23904f6b1f5a
            catalog-poller/roll-digest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"emergency","by":"admin","reason":"CVE-1"}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000025
            catalog-poller/roll-generation: "1"
          uid: 00000000-0000-4000-8000-000000000022
          creationTimestamp: "2030-01-01T00:00:05Z"
          generation: 1
          resourceVersion: "142"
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
              image: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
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
          serviceAccountName: delayed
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
              image: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
              imageID: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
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
          name: gated-7e27bb3a653c
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: gated
              uid: 00000000-0000-4000-8000-000000000004
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: 0f9d0ae6b48088620e8a868e27df85625795c0
            olm.catalogSource: gated
          annotations:
            catalog-poller/gate: manual
            catalog-poller/follow: 127.0.0.1:44551/index:gated
            catalog-poller/approved: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
            catalog-poller/approval: '{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","at":"2030-01-01T00:00:02.955Z","by":"admin","reason":"CVE-1","now":true}'
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: sha256:08b8e976efa7ccdd2c3361f68c16013c7caab45f6610d5ecb0ba23904f6b1f5a
            catalog-poller/roll-digest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"emergency","by":"admin","reason":"CVE-1"}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000026
            catalog-poller/roll-generation: "1"
          uid: 00000000-0000-4000-8000-000000000023
          creationTimestamp: "2030-01-01T00:00:05Z"
          generation: 1
          resourceVersion: "140"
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
              image: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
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
          serviceAccountName: gated
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:00:05Z"
          podIP: 10.244.0.6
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
              image: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
              imageID: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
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
          name: plain-c4f416fe994f
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: plain
              uid: 00000000-0000-4000-8000-00000000000e
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: f8797d78ceafcd92c0c7ceb43187b42afdfc36
            olm.catalogSource: plain
          annotations:
            catalog-poller/follow: 127.0.0.1:44551/index:plain
            catalog-poller/approved: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
            catalog-poller/approval: '{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","at":"2030-01-01T00:00:04.635Z","by":"admin","reason":"CVE-1","now":true}'
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
            catalog-poller/roll-digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"roll","by":null,"reason":null}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-00000000002f
            catalog-poller/roll-generation: "2"
          uid: 00000000-0000-4000-8000-00000000002e
          creationTimestamp: "2030-01-01T00:00:09Z"
          generation: 1
          resourceVersion: "174"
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
              image: 127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: plain
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:00:09Z"
          podIP: 10.244.0.10
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:09Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:09Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:09Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:00:09Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:00:09Z"
              lastState: {}
    subscriptions: []
    clusterserviceversions: []
    configmaps:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.delayed
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "146"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000019
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"delayed","uid":"00000000-0000-4000-8000-000000000009"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]},{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","images":[{"platform":null,"manifest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","config":"sha256:08b8e976efa7ccdd2c3361f68c16013c7caab45f6610d5ecb0ba23904f6b1f5a"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:01.805Z","closedAt":"2030-01-01T00:00:07.733Z","runningImageID":"127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000000c","lastAttempt":"00000000-0000-4000-8000-000000000022","told":["rolled"]},{"openedAt":"2030-01-01T00:00:07.733Z","closedAt":null,"runningImageID":"127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000022","lastAttempt":null}],"handover":null,"queued":false,"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:00:01.805Z"},"attempts":[{"id":"00000000-0000-4000-8000-000000000022","image":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","approval":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963 2030-01-01T00:00:03.809Z","at":"2030-01-01T00:00:05.971Z"}],"running":"127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","at":"2030-01-01T00:00:06.202Z","untagged":true}],"approval":{"key":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963 2030-01-01T00:00:03.809Z","at":"2030-01-01T00:00:05.746Z","on":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","spent":true},"written":{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","provenance":{"cause":"emergency","by":"admin","reason":"CVE-1"}},"watch":{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","content":"sha256:08b8e976efa7ccdd2c3361f68c16013c7caab45f6610d5ecb0ba23904f6b1f5a","good":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","until":"2030-01-01T00:10:06.202Z"}},"health":{"status":"settling","at":"2030-01-01T00:00:05.568Z","digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","since":"2030-01-01T00:00:06.048Z","before":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","status":"healthy"},"failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.659Z","offeredAt":"2030-01-01T00:00:00.773Z","healthyAt":"2030-01-01T00:00:00.659Z"},{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","servedAt":"2030-01-01T00:00:05.568Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000022 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","from":"2030-01-01T00:00:06.048Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.gated
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "150"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000018
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"gated","uid":"00000000-0000-4000-8000-000000000004"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]},{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","images":[{"platform":null,"manifest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","config":"sha256:08b8e976efa7ccdd2c3361f68c16013c7caab45f6610d5ecb0ba23904f6b1f5a"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:02.148Z","closedAt":"2030-01-01T00:00:07.712Z","runningImageID":"127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000007","lastAttempt":"00000000-0000-4000-8000-000000000023","impact":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","result":"safe","summary":"no Subscription changes"},"gated":true,"heldBy":"gate","told":["gate-held","rolled"]},{"openedAt":"2030-01-01T00:00:07.712Z","closedAt":null,"runningImageID":"127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000023","lastAttempt":null,"impact":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","result":"safe","summary":"no Subscription changes"},"gated":true,"heldBy":"gate","told":["gate-held"]}],"handover":null,"queued":false,"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:00:02.148Z"},"attempts":[{"id":"00000000-0000-4000-8000-000000000023","image":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","approval":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963 2030-01-01T00:00:02.955Z","at":"2030-01-01T00:00:05.963Z"}],"running":"127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","at":"2030-01-01T00:00:06.189Z","untagged":true}],"approval":{"key":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963 2030-01-01T00:00:02.955Z","at":"2030-01-01T00:00:05.761Z","on":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","spent":true},"written":{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","provenance":{"cause":"emergency","by":"admin","reason":"CVE-1"}},"watch":{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","content":"sha256:08b8e976efa7ccdd2c3361f68c16013c7caab45f6610d5ecb0ba23904f6b1f5a","good":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","until":"2030-01-01T00:10:06.189Z"}},"health":{"status":"settling","at":"2030-01-01T00:00:05.568Z","digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","since":"2030-01-01T00:00:06.047Z","before":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","status":"healthy"},"failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.659Z","offeredAt":"2030-01-01T00:00:00.743Z","healthyAt":"2030-01-01T00:00:00.659Z"},{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","servedAt":"2030-01-01T00:00:05.568Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000023 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","from":"2030-01-01T00:00:06.047Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.plain
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "176"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000001a
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"plain","uid":"00000000-0000-4000-8000-00000000000e"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","images":[{"platform":null,"manifest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","config":"sha256:08b8e976efa7ccdd2c3361f68c16013c7caab45f6610d5ecb0ba23904f6b1f5a"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:00:07.664Z","closedAt":"2030-01-01T00:00:07.664Z","runningImageID":"127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000021","lastAttempt":null,"told":["rolled"]},{"openedAt":"2030-01-01T00:00:07.664Z","closedAt":"2030-01-01T00:00:11.711Z","runningImageID":"127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","registryDigest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000021","lastAttempt":"00000000-0000-4000-8000-00000000002e","told":["rolled"]}],"handover":null,"queued":false,"attempts":[{"id":"00000000-0000-4000-8000-000000000021","image":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","approval":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963 2030-01-01T00:00:04.635Z","at":"2030-01-01T00:00:05.945Z"},{"id":"00000000-0000-4000-8000-00000000002e","image":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","approval":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963 2030-01-01T00:00:04.635Z","at":"2030-01-01T00:00:09.818Z"}],"running":"127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:00:10.187Z","untagged":true}],"approval":{"key":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963 2030-01-01T00:00:04.635Z","at":"2030-01-01T00:00:05.733Z","on":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","spent":true},"written":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","provenance":{"cause":"roll","by":null,"reason":null}},"watch":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","content":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d","good":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","until":"2030-01-01T00:10:10.187Z","unproven":{"content":"sha256:08b8e976efa7ccdd2c3361f68c16013c7caab45f6610d5ecb0ba23904f6b1f5a","good":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381"}}},"health":{"status":"settling","at":"2030-01-01T00:00:05.568Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","since":"2030-01-01T00:00:10.133Z","before":{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","status":"settling"},"failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:00:00.659Z","offeredAt":"2030-01-01T00:00:00.777Z","healthyAt":"2030-01-01T00:00:00.659Z"},{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","servedAt":"2030-01-01T00:00:05.568Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000002e 127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:10.133Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: content.olm.gated
          ownerReferences:
            - apiVersion: v1
              kind: ConfigMap
              name: catalogsource.olm.gated
              uid: 00000000-0000-4000-8000-000000000018
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000001c
          creationTimestamp: "2030-01-01T00:00:02Z"
          resourceVersion: "49"
        binaryData:
          content.json.gz: H4sIAAAAAAAAA3VQy27DIBD8lWrPyAJs04Rrf6D3ygdglzgKfgg/pMryv1fYUaTE6Q1mZmdmd4Eb/YKGoTayVBpRlGQtemPdyaNSsuC5Q3RFiVZ5kbuTcUp+Fsid4mfuhLTybKXMraJC8g9gcImmr0Ev0Bt3MxcaQP8s0JqGQANS0wEDJG+mMH7Vpm0ppPzR2EDAwO3Q09CD7LynSPhqmM0iExkHBpH6YFyKfBB8I2aKw7VrQcMuXdnB4ShMyFox6MaaYmpUpYRhTK+E26nFcNzvfzMG1+Z+EYDqTQfxtuzL2JY9tUgumP0a1cqgj50N1NxrzuL76d90kTbhH9w+dPLxAQAA
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.delayed
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "114"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000017
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"delayed"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","from":"2030-01-01T00:00:06.048Z","cause":"emergency","by":"admin","reason":"CVE-1"}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.gated
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "112"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000016
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"gated"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","from":"2030-01-01T00:00:06.047Z","cause":"emergency","by":"admin","reason":"CVE-1"}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.plain
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "165"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000015
          creationTimestamp: "2030-01-01T00:00:00Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"plain"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963","from":"2030-01-01T00:00:06.022Z","cause":"emergency","by":"admin","reason":"CVE-1","health":"settling"},{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:10.133Z","cause":"roll","by":null,"reason":null}]}'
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
          image: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
          pod: delayed-197b0f3cff2e
          driftSince: "2030-01-01T00:00:07.733Z"
          verdict: drifted
          reason: new-content
          action: held
          failure: null
          message: It keeps a digest that was approved after the tag's, until the tag moves again; the tag has moved to 54fb162d0901, with other content than the pod's f497075011f2.
          comparison:
            runningDigest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
            platform: linux/amd64
            target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
            targetConfigs:
              - sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
            runningConfigs:
              - sha256:08b8e976efa7ccdd2c3361f68c16013c7caab45f6610d5ecb0ba23904f6b1f5a
            source: ledger
          mirror: null
          gate: null
          impact: null
          rollsAt: null
          unchecked: null
          heldBy: null
          follow: 127.0.0.1:44551/index:delayed
          target: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
          next: null
          waitingFor: null
          enforced: true
          digestMissing: false
          servingDigest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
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
          name: gated
          image: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
          pod: gated-7e27bb3a653c
          driftSince: "2030-01-01T00:00:07.712Z"
          verdict: drifted
          reason: new-content
          action: held
          failure: null
          message: "It is not rolled because it awaits approval at its manual gate; see catalog-poller diff, and release it with catalog-poller approve (impact, for information only: no Subscription changes); the tag has moved to 54fb162d0901, with other content than the pod's f497075011f2."
          comparison:
            runningDigest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
            platform: linux/amd64
            target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
            targetConfigs:
              - sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
            runningConfigs:
              - sha256:08b8e976efa7ccdd2c3361f68c16013c7caab45f6610d5ecb0ba23904f6b1f5a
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
          follow: 127.0.0.1:44551/index:gated
          target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          next: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          waitingFor: "it awaits approval at its manual gate; see catalog-poller diff, and release it with catalog-poller approve (impact, for information only: no Subscription changes)"
          enforced: true
          digestMissing: false
          servingDigest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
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
          name: plain
          image: 127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          runningImageID: 127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: plain-c4f416fe994f
          driftSince: null
          verdict: in-sync
          reason: same-digest
          action: none
          failure: null
          message: The pod runs the tag's digest 18f91fdd67ec.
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
          follow: 127.0.0.1:44551/index:plain
          target: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          next: null
          waitingFor: null
          enforced: true
          digestMissing: false
          servingDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          name: delayed
          openedAt: "2030-01-01T00:00:01.805Z"
          closedAt: "2030-01-01T00:00:07.733Z"
          runningImageID: 127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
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
          openedAt: "2030-01-01T00:00:02.148Z"
          closedAt: "2030-01-01T00:00:07.712Z"
          runningImageID: 127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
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
          name: plain
          openedAt: "2030-01-01T00:00:07.664Z"
          closedAt: "2030-01-01T00:00:07.664Z"
          runningImageID: 127.0.0.1:44551/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
          trigger: cli
          reason: new-content
          outcome: rolled
          attempts: 0
          lastError: null
          impact: null
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: plain
          openedAt: "2030-01-01T00:00:07.664Z"
          closedAt: "2030-01-01T00:00:11.711Z"
          runningImageID: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
          registryDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          openedAt: "2030-01-01T00:00:07.712Z"
          closedAt: null
          runningImageID: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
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
          name: delayed
          openedAt: "2030-01-01T00:00:07.733Z"
          closedAt: null
          runningImageID: 127.0.0.1:44551/index@sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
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
          name: delayed
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: "2030-01-01T00:00:06.048Z"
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
          until: "2030-01-01T00:00:06.047Z"
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: plain
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: "2030-01-01T00:00:06.022Z"
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: plain
          digest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
          from: "2030-01-01T00:00:06.022Z"
          until: "2030-01-01T00:00:10.133Z"
          cause: emergency
          by: admin
          reason: CVE-1
          health: settling
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: gated
          digest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
          from: "2030-01-01T00:00:06.047Z"
          until: null
          cause: emergency
          by: admin
          reason: CVE-1
          health: settling
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: delayed
          digest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
          from: "2030-01-01T00:00:06.048Z"
          until: null
          cause: emergency
          by: admin
          reason: CVE-1
          health: settling
        - cluster: main
          kind: CatalogSource
          namespace: olm
          name: plain
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:10.133Z"
          until: null
          cause: roll
          by: null
          reason: null
          health: settling
