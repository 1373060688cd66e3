# Recorded from 312d5f7 by record.mjs. Don't edit it.
time: "2030-01-01T01:07:08.830Z"
registry: 127.0.0.1:38693
tags:
  soaking: v2
  failing: v2
  observed: v2
  gated: v2
  windowed: v2
  capped: v2
settings:
  - name: staging
    mode: roll
  - name: production
    mode: roll
    catalogs:
      - name: soaking
        after:
          - staging
        soak: 2h
      - name: failing
        after:
          - staging
        soak: 2h
      - name: observed
        mode: observe
      - name: gated
        gate: manual
      - name: windowed
        window: 0 0 29 2 *; 1h; UTC
  - name: audited
    mode: observe
clusters:
  staging:
    running:
      failing-267109373f26: v2
      soaking-6e02a61ffb31: v2
    catalogsources:
      - metadata:
          namespace: olm
          name: failing
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:failing
          uid: 00000000-0000-4000-8000-00000000000c
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 2
          resourceVersion: "57"
        spec:
          sourceType: grpc
          image: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: failing
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: failing.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: soaking
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:soaking
          uid: 00000000-0000-4000-8000-000000000004
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 2
          resourceVersion: "65"
        spec:
          sourceType: grpc
          image: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: soaking
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: soaking.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
    clustercatalogs: []
    pods:
      - apiVersion: v1
        kind: Pod
        metadata:
          name: failing-267109373f26
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: failing
              uid: 00000000-0000-4000-8000-00000000000c
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: a7f703a4cf05b1a5bbfc74d60fefbb262b0c21
            olm.catalogSource: failing
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:failing
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
            catalog-poller/roll-digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"roll","by":null,"reason":null}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000020
            catalog-poller/roll-generation: "1"
          uid: 00000000-0000-4000-8000-00000000001e
          creationTimestamp: "2030-01-01T00:05:02Z"
          generation: 1
          resourceVersion: "90"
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
              image: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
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
          serviceAccountName: failing
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:05:02Z"
          podIP: 10.244.0.3
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:05:02Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:05:02Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:05:02Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:05:02Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
              imageID: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:05:02Z"
              lastState: {}
      - apiVersion: v1
        kind: Pod
        metadata:
          name: soaking-6e02a61ffb31
          namespace: olm
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: soaking
              uid: 00000000-0000-4000-8000-000000000004
              controller: true
              blockOwnerDeletion: false
          labels:
            olm.managed: "true"
            olm.pod-spec-hash: 8386038d24023fd72025f609f8148a273c2a5d
            olm.catalogSource: soaking
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:soaking
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            catalog-poller/roll-target: sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
            catalog-poller/roll-digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
            catalog-poller/roll-attempt: "1"
            catalog-poller/roll-cause: '{"cause":"roll","by":null,"reason":null}'
            catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000021
            catalog-poller/roll-generation: "1"
          uid: 00000000-0000-4000-8000-00000000001f
          creationTimestamp: "2030-01-01T00:05:02Z"
          generation: 1
          resourceVersion: "98"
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
              image: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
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
          serviceAccountName: soaking
          nodeName: embedded
        status:
          startTime: "2030-01-01T00:05:02Z"
          podIP: 10.244.0.4
          phase: Running
          conditions:
            - type: Initialized
              status: "True"
              lastTransitionTime: "2030-01-01T00:05:02Z"
            - type: Ready
              status: "True"
              lastTransitionTime: "2030-01-01T00:05:02Z"
            - type: ContainersReady
              status: "True"
              lastTransitionTime: "2030-01-01T00:05:02Z"
            - type: PodScheduled
              status: "True"
              lastTransitionTime: "2030-01-01T00:05:02Z"
          containerStatuses:
            - name: registry-server
              image: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
              imageID: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
              ready: true
              started: true
              restartCount: 0
              state:
                running:
                  startedAt: "2030-01-01T00:05:02Z"
              lastState: {}
    subscriptions:
      - apiVersion: operators.coreos.com/v1alpha1
        kind: Subscription
        metadata:
          namespace: team-failing
          name: demo
          uid: 00000000-0000-4000-8000-000000000013
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "103"
        spec:
          name: demo
          channel: stable
          source: failing
          sourceNamespace: olm
        status:
          state: AtLatestKnown
          installedCSV: demo.v1.0.0
          currentCSV: demo.v1.0.0
          lastUpdated: "2030-01-01T01:07:06.333Z"
      - apiVersion: operators.coreos.com/v1alpha1
        kind: Subscription
        metadata:
          namespace: team-soaking
          name: demo
          uid: 00000000-0000-4000-8000-00000000000b
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "21"
        spec:
          name: demo
          channel: stable
          source: soaking
          sourceNamespace: olm
        status:
          state: AtLatestKnown
          installedCSV: demo.v1.0.0
          currentCSV: demo.v1.0.0
          lastUpdated: "2030-01-01T00:00:00.014Z"
    clusterserviceversions:
      - apiVersion: operators.coreos.com/v1alpha1
        kind: ClusterServiceVersion
        metadata:
          namespace: team-failing
          name: demo.v1.0.0
          uid: 00000000-0000-4000-8000-000000000012
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "102"
        spec:
          version: 1.0.0
        status:
          phase: Failed
          reason: InstallCheckFailed
          lastTransitionTime: "2030-01-01T01:07:06.333Z"
      - apiVersion: operators.coreos.com/v1alpha1
        kind: ClusterServiceVersion
        metadata:
          namespace: team-soaking
          name: demo.v1.0.0
          uid: 00000000-0000-4000-8000-00000000000a
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "19"
        spec:
          version: 1.0.0
        status:
          phase: Succeeded
          reason: InstallSucceeded
          lastTransitionTime: "2030-01-01T00:00:00.014Z"
    configmaps:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.failing
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "107"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000017
          creationTimestamp: "2030-01-01T00:05:01Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"failing","uid":"00000000-0000-4000-8000-00000000000c"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:05:02.075Z","closedAt":"2030-01-01T00:05:03.860Z","runningImageID":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000000f","lastAttempt":"00000000-0000-4000-8000-00000000001e","told":["rolled"]}],"handover":null,"queued":false,"attempts":[{"id":"00000000-0000-4000-8000-00000000001e","image":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","approval":"null ","at":"2030-01-01T00:05:02.143Z"}],"running":"127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:05:02.075Z"}],"written":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","provenance":{"cause":"roll","by":null,"reason":null}}},"health":{"status":"failed","at":"2030-01-01T01:07:06.592Z","digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","since":"2030-01-01T00:05:02.333Z","before":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","status":"healthy"},"failing":[{"operator":"team-failing/demo","csv":"demo.v1.0.0","under":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","since":"2030-01-01T01:07:06.592Z","cause":"OLM installs nothing in a namespace with no OperatorGroup, and its Subscriptions show no error (team-failing has no OperatorGroup)"}],"failedAt":"2030-01-01T01:07:06.592Z","ailing":["team-failing/demo"],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:05:00.847Z","offeredAt":"2030-01-01T00:05:01.021Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","servedAt":"2030-01-01T00:05:01.932Z","offeredAt":"2030-01-01T00:05:02.075Z"}]},"notices":[{"event":"health-failed","key":"2030-01-01T01:07:06.592Z","message":"The operator team-failing/demo failed: OLM installs nothing in a namespace with no OperatorGroup, and its Subscriptions show no error (team-failing has no OperatorGroup); run catalog-poller doctor demo -n team-failing. The catalog is on 54fb162d0901.","at":"2030-01-01T01:07:06.680Z","told":true}],"served":{"key":"00000000-0000-4000-8000-00000000001e 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:05:02.333Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.soaking
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "104"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000019
          creationTimestamp: "2030-01-01T00:05:01Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"soaking","uid":"00000000-0000-4000-8000-000000000004"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:05:02.079Z","closedAt":"2030-01-01T00:05:03.885Z","runningImageID":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000007","lastAttempt":"00000000-0000-4000-8000-00000000001f","told":["rolled"]}],"handover":null,"queued":false,"attempts":[{"id":"00000000-0000-4000-8000-00000000001f","image":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","approval":"null ","at":"2030-01-01T00:05:02.151Z"}],"running":"127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:05:02.079Z"}],"written":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","provenance":{"cause":"roll","by":null,"reason":null}}},"health":{"status":"healthy","at":"2030-01-01T00:07:06.274Z","digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","since":"2030-01-01T00:05:02.366Z","before":{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","status":"healthy"},"failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:05:00.847Z","offeredAt":"2030-01-01T00:05:00.998Z","healthyAt":"2030-01-01T00:05:00.847Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","servedAt":"2030-01-01T00:05:01.932Z","offeredAt":"2030-01-01T00:05:02.079Z","healthyAt":"2030-01-01T00:07:06.274Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000001f 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:05:02.366Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.failing
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "75"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000016
          creationTimestamp: "2030-01-01T00:05:01Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"failing"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:05:02.333Z","cause":"roll","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.soaking
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "80"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000018
          creationTimestamp: "2030-01-01T00:05:01Z"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"soaking"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","from":"2030-01-01T00:05:02.366Z","cause":"roll","by":null,"reason":null}]}'
  production:
    running:
      failing-9qlw3: v1
      gated-az9nw: v1
      observed-7qed7: v1
      soaking-bqtez: v1
      windowed-e84yl: v1
    catalogsources:
      - metadata:
          namespace: olm
          name: failing
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:failing
          uid: 00000000-0000-4000-8000-00000000000c
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "32"
        spec:
          sourceType: grpc
          image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: failing
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: failing.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: gated
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:gated
          uid: 00000000-0000-4000-8000-000000000019
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "59"
        spec:
          sourceType: grpc
          image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          name: observed
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:observed
          uid: 00000000-0000-4000-8000-000000000014
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "48"
        spec:
          sourceType: grpc
          image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: observed
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: observed.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: soaking
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:soaking
          uid: 00000000-0000-4000-8000-000000000004
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "16"
        spec:
          sourceType: grpc
          image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: soaking
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: soaking.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
      - metadata:
          namespace: olm
          name: windowed
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:windowed
          uid: 00000000-0000-4000-8000-00000000001e
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "70"
        spec:
          sourceType: grpc
          image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: windowed
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: windowed.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
    clustercatalogs: []
    pods:
      - apiVersion: v1
        kind: Pod
        metadata:
          generateName: failing-
          labels:
            olm.catalogSource: failing
            olm.managed: "true"
            olm.pod-spec-hash: 6e31bcd147c2dd499227b18bdb3a7857f3ff29
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:failing
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: failing
              uid: 00000000-0000-4000-8000-00000000000c
              controller: true
              blockOwnerDeletion: false
          name: failing-9qlw3
          namespace: olm
          uid: 00000000-0000-4000-8000-00000000000f
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "30"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: failing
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
              image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
            olm.pod-spec-hash: cf79f37ac17100e814f988ab248febcd170a56
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:gated
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: gated
              uid: 00000000-0000-4000-8000-000000000019
              controller: true
              blockOwnerDeletion: false
          name: gated-az9nw
          namespace: olm
          uid: 00000000-0000-4000-8000-00000000001c
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "57"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
              image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          generateName: observed-
          labels:
            olm.catalogSource: observed
            olm.managed: "true"
            olm.pod-spec-hash: 7c55cc264fcfb4915ae6c5db419603ad42eca8
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:observed
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: observed
              uid: 00000000-0000-4000-8000-000000000014
              controller: true
              blockOwnerDeletion: false
          name: observed-7qed7
          namespace: olm
          uid: 00000000-0000-4000-8000-000000000017
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "46"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: observed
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
              image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          generateName: soaking-
          labels:
            olm.catalogSource: soaking
            olm.managed: "true"
            olm.pod-spec-hash: 27025b145adb08e22c6143f4968f1a16056df4
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:soaking
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: soaking
              uid: 00000000-0000-4000-8000-000000000004
              controller: true
              blockOwnerDeletion: false
          name: soaking-bqtez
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
              image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: soaking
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
              image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          generateName: windowed-
          labels:
            olm.catalogSource: windowed
            olm.managed: "true"
            olm.pod-spec-hash: ca3960093b2ed43ecf2e26541b592bb92e80ff
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:windowed
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: windowed
              uid: 00000000-0000-4000-8000-00000000001e
              controller: true
              blockOwnerDeletion: false
          name: windowed-e84yl
          namespace: olm
          uid: 00000000-0000-4000-8000-000000000021
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "68"
        spec:
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          priority: 0
          containers:
            - name: registry-server
              image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: windowed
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
              image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          namespace: team-failing
          name: demo
          uid: 00000000-0000-4000-8000-000000000013
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "37"
        spec:
          name: demo
          channel: stable
          source: failing
          sourceNamespace: olm
        status:
          state: AtLatestKnown
          installedCSV: demo.v1.0.0
          currentCSV: demo.v1.0.0
          lastUpdated: "2030-01-01T00:00:00.031Z"
      - apiVersion: operators.coreos.com/v1alpha1
        kind: Subscription
        metadata:
          namespace: team-soaking
          name: demo
          uid: 00000000-0000-4000-8000-00000000000b
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "21"
        spec:
          name: demo
          channel: stable
          source: soaking
          sourceNamespace: olm
        status:
          state: AtLatestKnown
          installedCSV: demo.v1.0.0
          currentCSV: demo.v1.0.0
          lastUpdated: "2030-01-01T00:00:00.024Z"
    clusterserviceversions:
      - apiVersion: operators.coreos.com/v1alpha1
        kind: ClusterServiceVersion
        metadata:
          namespace: team-failing
          name: demo.v1.0.0
          uid: 00000000-0000-4000-8000-000000000012
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "35"
        spec:
          version: 1.0.0
        status:
          phase: Succeeded
          reason: InstallSucceeded
          lastTransitionTime: "2030-01-01T00:00:00.031Z"
      - apiVersion: operators.coreos.com/v1alpha1
        kind: ClusterServiceVersion
        metadata:
          namespace: team-soaking
          name: demo.v1.0.0
          uid: 00000000-0000-4000-8000-00000000000a
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "19"
        spec:
          version: 1.0.0
        status:
          phase: Succeeded
          reason: InstallSucceeded
          lastTransitionTime: "2030-01-01T00:00:00.024Z"
    configmaps:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.failing
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "99"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002e
          creationTimestamp: "2030-01-01T00:05:01Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"failing","uid":"00000000-0000-4000-8000-00000000000c"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:05:02.115Z","closedAt":null,"runningImageID":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000000f","lastAttempt":null,"heldBy":"after","told":["lasting-drift"]}],"handover":null,"queued":false,"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:05:02.115Z"},"running":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:05:01.029Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:05:02.022Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:05:00.856Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:05:00.856Z","offeredAt":"2030-01-01T00:05:01.029Z","healthyAt":"2030-01-01T00:05:00.856Z"}]},"controls":{"maxMode":"roll","annotations":[{"catalog-poller/after":"staging","catalog-poller/soak":"2h"}]},"served":{"key":"00000000-0000-4000-8000-00000000000f 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.gated
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "100"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000029
          creationTimestamp: "2030-01-01T00:05:01Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"gated","uid":"00000000-0000-4000-8000-000000000019"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:05:02.235Z","closedAt":null,"runningImageID":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000001c","lastAttempt":null,"impact":{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","result":"safe","summary":"no Subscription changes"},"gated":true,"heldBy":"gate","told":["gate-held","lasting-drift"]}],"handover":null,"queued":false,"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:05:02.235Z"},"running":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:05:01.031Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:05:02.021Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:05:00.856Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:05:00.856Z","offeredAt":"2030-01-01T00:05:01.031Z","healthyAt":"2030-01-01T00:05:00.856Z"}]},"controls":{"maxMode":"roll","annotations":[{"catalog-poller/gate":"manual"}]},"served":{"key":"00000000-0000-4000-8000-00000000001c 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.observed
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "96"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002a
          creationTimestamp: "2030-01-01T00:05:01Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"observed","uid":"00000000-0000-4000-8000-000000000014"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:05:02.027Z","closedAt":null,"runningImageID":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000017","lastAttempt":null,"told":["lasting-drift"]}],"handover":null,"queued":false,"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:05:02.027Z"},"running":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:05:01.032Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:05:02.022Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:05:00.856Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:05:00.856Z","offeredAt":"2030-01-01T00:05:01.032Z","healthyAt":"2030-01-01T00:05:00.856Z"}]},"notices":[{"event":"change-proposed","key":"127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","message":"Its checks have passed, so set spec.image to 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a.","at":"2030-01-01T00:05:02.027Z","told":true}],"controls":{"maxMode":"roll","annotations":[{"catalog-poller/mode":"observe"}]},"served":{"key":"00000000-0000-4000-8000-000000000017 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.soaking
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "98"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002f
          creationTimestamp: "2030-01-01T00:05:01Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"soaking","uid":"00000000-0000-4000-8000-000000000004"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:05:02.115Z","closedAt":null,"runningImageID":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000007","lastAttempt":null,"heldBy":"after"}],"handover":null,"queued":false,"running":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:05:01.037Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:05:02.022Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:05:00.856Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:05:00.856Z","offeredAt":"2030-01-01T00:05:01.037Z","healthyAt":"2030-01-01T00:05:00.856Z"}]},"controls":{"maxMode":"roll","annotations":[{"catalog-poller/after":"staging","catalog-poller/soak":"2h"}]},"served":{"key":"00000000-0000-4000-8000-000000000007 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"},"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:05:02.115Z"},"wakeAt":"2030-01-01T02:07:06.274Z"}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: catalogsource.olm.windowed
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "97"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002b
          creationTimestamp: "2030-01-01T00:05:01Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"windowed","uid":"00000000-0000-4000-8000-00000000001e"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:05:02.028Z","closedAt":null,"runningImageID":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000021","lastAttempt":null,"heldBy":"timing","told":["lasting-drift"]}],"handover":null,"queued":false,"wakeAt":"2032-02-29T00:00:00.000Z","sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:05:02.028Z"},"running":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:05:01.038Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:05:02.022Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:05:00.856Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:05:00.856Z","offeredAt":"2030-01-01T00:05:01.038Z","healthyAt":"2030-01-01T00:05:00.856Z"}]},"controls":{"maxMode":"roll","annotations":[{"catalog-poller/window":"0 0 29 2 *; 1h; UTC"}]},"served":{"key":"00000000-0000-4000-8000-000000000021 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: content.olm.gated
          ownerReferences:
            - apiVersion: v1
              kind: ConfigMap
              name: catalogsource.olm.gated
              uid: 00000000-0000-4000-8000-000000000029
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000035
          creationTimestamp: "2030-01-01T00:05:02Z"
          resourceVersion: "93"
        binaryData:
          content.json.gz: H4sIAAAAAAAAA3VQy27DIBD8lWrPyAJs04Rrf6D3ygdglzgKfgg/pMryv1fYUaTE6Q1mZmdmd4Eb/YKGoTayVBpRlGQtemPdyaNSsuC5Q3RFiVZ5kbuTcUp+Fsid4mfuhLTybKXMraJC8g9gcImmr0Ev0Bt3MxcaQP8s0JqGQANS0wEDJG+mMH7Vpm0ppPzR2EDAwO3Q09CD7LynSPhqmM0iExkHBpH6YFyKfBB8I2aKw7VrQcMuXdnB4ShMyFox6MaaYmpUpYRhTK+E26nFcNzvfzMG1+Z+EYDqTQfxtuzL2JY9tUgumP0a1cqgj50N1NxrzuL76d90kTbhH9w+dPLxAQAA
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.failing
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002c
          creationTimestamp: "2030-01-01T00:05:01Z"
          resourceVersion: "78"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"failing"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.gated
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000026
          creationTimestamp: "2030-01-01T00:05:01Z"
          resourceVersion: "72"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"gated"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.observed
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000027
          creationTimestamp: "2030-01-01T00:05:01Z"
          resourceVersion: "73"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"observed"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.soaking
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000002d
          creationTimestamp: "2030-01-01T00:05:01Z"
          resourceVersion: "79"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"soaking"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.windowed
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-000000000028
          creationTimestamp: "2030-01-01T00:05:01Z"
          resourceVersion: "74"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"windowed"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
  audited:
    running:
      capped-bqtez: v1
    catalogsources:
      - metadata:
          namespace: olm
          name: capped
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:capped
          uid: 00000000-0000-4000-8000-000000000004
          creationTimestamp: "2030-01-01T00:00:00Z"
          generation: 1
          resourceVersion: "16"
        spec:
          sourceType: grpc
          image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
        apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        status:
          registryService:
            serviceName: capped
            serviceNamespace: olm
            createdAt: "2030-01-01T00:00:00Z"
            port: "50051"
            protocol: grpc
          connectionState:
            address: capped.olm.svc:50051
            lastConnect: "2030-01-01T00:00:00Z"
            lastObservedState: READY
    clustercatalogs: []
    pods:
      - apiVersion: v1
        kind: Pod
        metadata:
          generateName: capped-
          labels:
            olm.catalogSource: capped
            olm.managed: "true"
            olm.pod-spec-hash: e043f0d02793524deb9507cb6654928179c2eb
          annotations:
            catalog-poller/follow: 127.0.0.1:38693/index:capped
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
          ownerReferences:
            - apiVersion: operators.coreos.com/v1alpha1
              kind: CatalogSource
              name: capped
              uid: 00000000-0000-4000-8000-000000000004
              controller: true
              blockOwnerDeletion: false
          name: capped-bqtez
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
              image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          serviceAccountName: capped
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
              image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
              imageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
          name: catalogsource.olm.capped
          labels:
            catalog-poller/state: "true"
            catalog-poller/catalog-namespace: olm
          resourceVersion: "24"
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000000b
          creationTimestamp: "2030-01-01T00:05:01Z"
        data:
          state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"capped","uid":"00000000-0000-4000-8000-000000000004"},"ledger":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","images":[{"platform":null,"manifest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","config":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d"}]},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","images":[{"platform":null,"manifest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","config":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2030-01-01T00:05:02.036Z","closedAt":null,"runningImageID":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","registryDigest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000007","lastAttempt":null,"told":["lasting-drift"]}],"handover":null,"queued":false,"sighted":{"target":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","at":"2030-01-01T00:05:02.036Z"},"running":"127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","lock":{"tag":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","seen":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","at":"2030-01-01T00:05:01.023Z"},{"digest":"sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","at":"2030-01-01T00:05:02.036Z"}]},"health":{"status":"healthy","at":"2030-01-01T00:05:00.868Z","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","failing":[],"releases":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","servedAt":"2030-01-01T00:05:00.868Z","offeredAt":"2030-01-01T00:05:01.023Z","healthyAt":"2030-01-01T00:05:00.868Z"}]},"notices":[{"event":"change-proposed","key":"127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a","message":"Its checks have passed, so set spec.image to 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a.","at":"2030-01-01T00:05:02.036Z","told":true}],"controls":{"maxMode":"observe","annotations":[]},"served":{"key":"00000000-0000-4000-8000-000000000007 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: served.catalogsource.olm.capped
          labels:
            catalog-poller/served: "true"
            catalog-poller/catalog-namespace: olm
          namespace: catalog-poller
          uid: 00000000-0000-4000-8000-00000000000a
          creationTimestamp: "2030-01-01T00:05:01Z"
          resourceVersion: "18"
        data:
          served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"capped"},"stretches":[{"digest":"sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381","from":"2030-01-01T00:00:00.000Z","cause":"first-seen","by":null,"reason":null}]}'
printed:
  status:
    status: 1
    output:
      items:
        - event: catalog.checked
          cluster: staging
          kind: CatalogSource
          namespace: olm
          name: failing
          image: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          pod: failing-267109373f26
          driftSince: null
          verdict: in-sync
          reason: same-digest
          action: none
          failure: null
          message: "The operator team-failing/demo failed: OLM installs nothing in a namespace with no OperatorGroup, and its Subscriptions show no error (team-failing has no OperatorGroup); run catalog-poller doctor demo -n team-failing; the pod runs the tag's digest 54fb162d0901."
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
          follow: 127.0.0.1:38693/index:failing
          target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          next: null
          waitingFor: null
          enforced: true
          digestMissing: false
          servingDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          hold: null
          health: failed
          healthReason: demo failed
          failedOperators:
            - namespace: team-failing
              name: demo
              package: demo
              message: "team-failing/demo failed: OLM installs nothing in a namespace with no OperatorGroup, and its Subscriptions show no error (team-failing has no OperatorGroup)."
              excused: false
          after: null
          untested: null
        - event: catalog.checked
          cluster: staging
          kind: CatalogSource
          namespace: olm
          name: soaking
          image: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          pod: soaking-6e02a61ffb31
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
          follow: 127.0.0.1:38693/index:soaking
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
          cluster: production
          kind: CatalogSource
          namespace: olm
          name: failing
          image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: failing-9qlw3
          driftSince: "2030-01-01T00:05:02.115Z"
          verdict: drifted
          reason: new-content
          action: held
          failure: null
          message: It is not rolled because it waits for staging, where demo failed; the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec.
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
          heldBy: after
          follow: 127.0.0.1:38693/index:failing
          target: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          next: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          waitingFor: staging, where demo failed
          enforced: true
          digestMissing: false
          servingDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          hold: null
          health: healthy
          healthReason: null
          failedOperators: []
          after:
            - staging
          untested: []
        - event: catalog.checked
          cluster: production
          kind: CatalogSource
          namespace: olm
          name: gated
          image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: gated-az9nw
          driftSince: "2030-01-01T00:05:02.235Z"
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
          follow: 127.0.0.1:38693/index:gated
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
          cluster: production
          kind: CatalogSource
          namespace: olm
          name: observed
          image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          mode: observe
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: observed-7qed7
          driftSince: "2030-01-01T00:05:02.027Z"
          verdict: drifted
          reason: new-content
          action: none
          failure: null
          message: It is only observed, so set spec.image to 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a; the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec.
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
          follow: 127.0.0.1:38693/index:observed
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
          cluster: production
          kind: CatalogSource
          namespace: olm
          name: soaking
          image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: soaking-bqtez
          driftSince: "2030-01-01T00:05:02.115Z"
          verdict: drifted
          reason: new-content
          action: held
          failure: null
          message: It is not rolled because it waits for staging, until 02:08 UTC; the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec.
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
          rollsAt: "2030-01-01T02:07:06.274Z"
          unchecked: null
          heldBy: after
          follow: 127.0.0.1:38693/index:soaking
          target: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          next: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          waitingFor: staging, until 02:08 UTC
          enforced: true
          digestMissing: false
          servingDigest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          hold: null
          health: healthy
          healthReason: null
          failedOperators: []
          after:
            - staging
          untested: []
        - event: catalog.checked
          cluster: production
          kind: CatalogSource
          namespace: olm
          name: windowed
          image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          mode: roll
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: windowed-e84yl
          driftSince: "2030-01-01T00:05:02.028Z"
          verdict: drifted
          reason: new-content
          action: held
          failure: null
          message: It is not rolled because it waits for its window (0 0 29 2 *; 1h; UTC), and rolls at 2032-02-29T00:00:00.000Z; the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec.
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
          rollsAt: "2032-02-29T00:00:00.000Z"
          unchecked: null
          heldBy: timing
          follow: 127.0.0.1:38693/index:windowed
          target: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          next: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          waitingFor: it waits for its window (0 0 29 2 *; 1h; UTC), and rolls at 2032-02-29T00:00:00.000Z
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
          cluster: audited
          kind: CatalogSource
          namespace: olm
          name: capped
          image: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          mode: observe
          strategy: surge
          serving: true
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          pod: capped-bqtez
          driftSince: "2030-01-01T00:05:02.036Z"
          verdict: drifted
          reason: new-content
          action: none
          failure: null
          message: It is only observed, so set spec.image to 127.0.0.1:38693/index@sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a; the tag has moved to 54fb162d0901, with other content than the pod's 18f91fdd67ec.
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
          follow: 127.0.0.1:38693/index:capped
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
        - cluster: staging
          kind: CatalogSource
          namespace: olm
          name: failing
          openedAt: "2030-01-01T00:05:02.075Z"
          closedAt: "2030-01-01T00:05:03.860Z"
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          trigger: cli
          reason: new-content
          outcome: rolled
          attempts: 1
          lastError: null
          impact: null
        - cluster: staging
          kind: CatalogSource
          namespace: olm
          name: soaking
          openedAt: "2030-01-01T00:05:02.079Z"
          closedAt: "2030-01-01T00:05:03.885Z"
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          trigger: cli
          reason: new-content
          outcome: rolled
          attempts: 1
          lastError: null
          impact: null
        - cluster: production
          kind: CatalogSource
          namespace: olm
          name: observed
          openedAt: "2030-01-01T00:05:02.027Z"
          closedAt: null
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          trigger: cli
          reason: new-content
          outcome: open
          attempts: 0
          lastError: null
          impact: null
        - cluster: production
          kind: CatalogSource
          namespace: olm
          name: windowed
          openedAt: "2030-01-01T00:05:02.028Z"
          closedAt: null
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          trigger: cli
          reason: new-content
          outcome: open
          attempts: 0
          lastError: null
          impact: null
        - cluster: production
          kind: CatalogSource
          namespace: olm
          name: failing
          openedAt: "2030-01-01T00:05:02.115Z"
          closedAt: null
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          trigger: cli
          reason: new-content
          outcome: open
          attempts: 0
          lastError: null
          impact: null
        - cluster: production
          kind: CatalogSource
          namespace: olm
          name: soaking
          openedAt: "2030-01-01T00:05:02.115Z"
          closedAt: null
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          registryDigest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          trigger: cli
          reason: new-content
          outcome: open
          attempts: 0
          lastError: null
          impact: null
        - cluster: production
          kind: CatalogSource
          namespace: olm
          name: gated
          openedAt: "2030-01-01T00:05:02.235Z"
          closedAt: null
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
        - cluster: audited
          kind: CatalogSource
          namespace: olm
          name: capped
          openedAt: "2030-01-01T00:05:02.036Z"
          closedAt: null
          runningImageID: 127.0.0.1:38693/index@sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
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
        - cluster: staging
          kind: CatalogSource
          namespace: olm
          name: failing
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: "2030-01-01T00:05:02.333Z"
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: staging
          kind: CatalogSource
          namespace: olm
          name: soaking
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: "2030-01-01T00:05:02.366Z"
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: production
          kind: CatalogSource
          namespace: olm
          name: failing
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: production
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
        - cluster: production
          kind: CatalogSource
          namespace: olm
          name: observed
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: production
          kind: CatalogSource
          namespace: olm
          name: soaking
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: production
          kind: CatalogSource
          namespace: olm
          name: windowed
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: audited
          kind: CatalogSource
          namespace: olm
          name: capped
          digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
          from: "2030-01-01T00:00:00.000Z"
          until: null
          cause: first-seen
          by: null
          reason: null
          health: healthy
        - cluster: staging
          kind: CatalogSource
          namespace: olm
          name: failing
          digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          from: "2030-01-01T00:05:02.333Z"
          until: null
          cause: roll
          by: null
          reason: null
          health: failed
        - cluster: staging
          kind: CatalogSource
          namespace: olm
          name: soaking
          digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
          from: "2030-01-01T00:05:02.366Z"
          until: null
          cause: roll
          by: null
          reason: null
          health: healthy
