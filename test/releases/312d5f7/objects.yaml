# Recorded from 312d5f7 by record.mjs. Don't edit it.
time: "2026-12-31T12:56:17.752Z"
registry: 127.0.0.1:33799
configMaps:
  - metadata:
      name: catalogsource.olm.adopted
      labels:
        catalog-poller/state: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-00000000004e
    apiVersion: v1
    kind: ConfigMap
    data:
      state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"adopted","uid":"00000000-0000-4000-8000-000000000004"},"ledger":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","images":[{"platform":null,"manifest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","config":"sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1"}]}],"backoff":[],"settled":[],"episodes":[],"handover":null,"queued":false,"health":{"status":"healthy","at":"2026-12-31T12:55:56.879Z","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","failing":[],"releases":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","servedAt":"2026-12-31T12:55:56.879Z","healthyAt":"2026-12-31T12:55:56.879Z"}]},"running":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","served":{"key":"00000000-0000-4000-8000-000000000011 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z"}}'
  - metadata:
      name: catalogsource.olm.approved
      labels:
        catalog-poller/state: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-00000000004f
    apiVersion: v1
    kind: ConfigMap
    data:
      state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"approved","uid":"00000000-0000-4000-8000-000000000005"},"ledger":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","images":[{"platform":null,"manifest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","config":"sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1"}]},{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","images":[{"platform":null,"manifest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","config":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2026-12-31T12:56:04.119Z","closedAt":null,"runningImageID":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","registryDigest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000014","lastAttempt":null,"impact":{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","result":"safe","summary":"no Subscription changes"},"gated":true,"told":["gate-held"]}],"handover":null,"queued":true,"running":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","health":{"status":"healthy","at":"2026-12-31T12:55:56.879Z","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","failing":[],"releases":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","servedAt":"2026-12-31T12:55:56.879Z","healthyAt":"2026-12-31T12:55:56.879Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000014 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z"},"sighted":{"target":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a","at":"2026-12-31T12:56:04.119Z"}}'
  - metadata:
      name: catalogsource.olm.broken
      labels:
        catalog-poller/state: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000058
    apiVersion: v1
    kind: ConfigMap
    data:
      state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"broken","uid":"00000000-0000-4000-8000-000000000006"},"ledger":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","images":[{"platform":null,"manifest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","config":"sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1"}]},{"digest":"sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a","images":[{"platform":null,"manifest":"sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a","config":"sha256:02690bbde442db3bbad5c31b7d49156d676732540678fbad34d3f8c30841b27a"}]}],"backoff":[{"target":"sha256:02690bbde442db3bbad5c31b7d49156d676732540678fbad34d3f8c30841b27a","failures":1,"retryAt":"2026-12-31T13:01:03.317Z","code":"crashed","message":"container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image","digest":"sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a","approval":"null "}],"settled":[],"episodes":[{"openedAt":"2026-12-31T12:56:03.121Z","closedAt":null,"runningImageID":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","registryDigest":"sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a","trigger":"cli","reason":"new-content","outcome":"open","attempts":1,"lastError":"container registry-server exited with code 1 (catalog broken is broken: cannot load the catalog); push a working image","podUID":"00000000-0000-4000-8000-000000000017","lastAttempt":"00000000-0000-4000-8000-00000000006e","heldBy":"backoff","told":["roll-failed"]}],"handover":null,"queued":false,"sighted":{"target":"sha256:02690bbde442db3bbad5c31b7d49156d676732540678fbad34d3f8c30841b27a","at":"2026-12-31T12:56:03.121Z"},"attempts":[{"id":"00000000-0000-4000-8000-00000000006e","image":"sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a","approval":"null ","at":"2026-12-31T12:56:03.153Z"}],"running":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","health":{"status":"healthy","at":"2026-12-31T12:55:56.879Z","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","failing":[],"releases":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","servedAt":"2026-12-31T12:55:56.879Z","healthyAt":"2026-12-31T12:55:56.879Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000017 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z"}}'
  - metadata:
      name: catalogsource.olm.delayed
      labels:
        catalog-poller/state: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000051
    apiVersion: v1
    kind: ConfigMap
    data:
      state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"delayed","uid":"00000000-0000-4000-8000-000000000007"},"ledger":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","images":[{"platform":null,"manifest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","config":"sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1"}]},{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","images":[{"platform":null,"manifest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","config":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2026-12-31T12:56:03.773Z","closedAt":null,"runningImageID":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","registryDigest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000001a","lastAttempt":null,"heldBy":"timing"}],"handover":null,"queued":false,"running":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","health":{"status":"healthy","at":"2026-12-31T12:55:56.879Z","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","failing":[],"releases":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","servedAt":"2026-12-31T12:55:56.879Z","healthyAt":"2026-12-31T12:55:56.879Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000001a 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z"},"sighted":{"target":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a","at":"2026-12-31T12:56:03.773Z"},"wakeAt":"2027-01-01T12:56:03.773Z"}'
  - metadata:
      name: catalogsource.olm.gated
      labels:
        catalog-poller/state: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-00000000005b
    apiVersion: v1
    kind: ConfigMap
    data:
      state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"gated","uid":"00000000-0000-4000-8000-000000000008"},"ledger":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","images":[{"platform":null,"manifest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","config":"sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1"}]},{"digest":"sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0","images":[{"platform":null,"manifest":"sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0","config":"sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2026-12-31T12:56:04.154Z","closedAt":null,"runningImageID":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","registryDigest":"sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000001d","lastAttempt":null,"impact":{"digest":"sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0","result":"harmful","summary":"Subscription team-gated/demo: It stays at demo.v1.0.0: nothing on offer in channel stable replaces or skips it, so it gets no more upgrades"},"gated":true,"heldBy":"gate","told":["gate-held"]}],"handover":null,"queued":false,"sighted":{"target":"sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3","at":"2026-12-31T12:56:04.154Z"},"running":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","health":{"status":"settling","at":"2026-12-31T12:55:56.879Z","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","failing":[],"releases":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","servedAt":"2026-12-31T12:55:56.879Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000001d 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z"}}'
  - metadata:
      name: catalogsource.olm.handover
      labels:
        catalog-poller/state: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000060
    apiVersion: v1
    kind: ConfigMap
    data:
      state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"handover","uid":"00000000-0000-4000-8000-000000000009"},"ledger":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","images":[{"platform":null,"manifest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","config":"sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1"}]},{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","images":[{"platform":null,"manifest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","config":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2026-12-31T12:56:12.500Z","closedAt":null,"runningImageID":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","registryDigest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","trigger":"cli","reason":"new-content","outcome":"open","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000020","lastAttempt":"2026-12-31T12:56:12.500Z"}],"handover":{"strategy":"olm","target":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a","attempt":1,"podUID":"00000000-0000-4000-8000-000000000020","since":"2026-12-31T12:56:12.500Z","lastPoll":null},"queued":false,"attempts":[{"id":"2026-12-31T12:56:12.500Z","image":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a","approval":"null ","at":"2026-12-31T12:56:12.500Z"}],"running":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","health":{"status":"healthy","at":"2026-12-31T12:55:56.879Z","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","failing":[],"releases":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","servedAt":"2026-12-31T12:55:56.879Z","healthyAt":"2026-12-31T12:55:56.879Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000020 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z"},"sighted":{"target":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a","at":"2026-12-31T12:56:12.500Z"}}'
  - metadata:
      name: catalogsource.olm.held
      labels:
        catalog-poller/state: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-00000000005d
    apiVersion: v1
    kind: ConfigMap
    data:
      state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"held","uid":"00000000-0000-4000-8000-00000000000a"},"ledger":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","images":[{"platform":null,"manifest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","config":"sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1"}]},{"digest":"sha256:d9050b8fea2539cae347392d8adca72e7dddb4d13b4725260b817a7555f8e1b1","images":[{"platform":"linux/amd64","manifest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","config":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a"}],"partial":true}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2026-12-31T12:56:03.794Z","closedAt":null,"runningImageID":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","registryDigest":"sha256:d9050b8fea2539cae347392d8adca72e7dddb4d13b4725260b817a7555f8e1b1","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000023","lastAttempt":null,"heldBy":"hold"}],"handover":null,"queued":false,"running":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","health":{"status":"healthy","at":"2026-12-31T12:55:56.879Z","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","failing":[],"releases":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","servedAt":"2026-12-31T12:55:56.879Z","healthyAt":"2026-12-31T12:55:56.879Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000023 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z"},"sighted":{"target":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a","at":"2026-12-31T12:56:03.794Z"}}'
  - metadata:
      name: catalogsource.olm.midroll
      labels:
        catalog-poller/state: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-00000000005e
    apiVersion: v1
    kind: ConfigMap
    data:
      state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"midroll","uid":"00000000-0000-4000-8000-00000000000b"},"ledger":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","images":[{"platform":null,"manifest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","config":"sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1"}]},{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","images":[{"platform":null,"manifest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","config":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2026-12-31T12:56:12.508Z","closedAt":null,"runningImageID":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","registryDigest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","trigger":"cli","reason":"new-content","outcome":"open","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000026","lastAttempt":"00000000-0000-4000-8000-000000000083"}],"handover":null,"queued":false,"running":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","health":{"status":"healthy","at":"2026-12-31T12:55:56.879Z","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","failing":[],"releases":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","servedAt":"2026-12-31T12:55:56.879Z","healthyAt":"2026-12-31T12:55:56.879Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000026 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z"},"attempts":[{"id":"00000000-0000-4000-8000-000000000083","image":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","approval":"null ","at":"2026-12-31T12:56:12.676Z"}],"sighted":{"target":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a","at":"2026-12-31T12:56:12.508Z"}}'
  - metadata:
      name: catalogsource.olm.midroll-too
      labels:
        catalog-poller/state: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-00000000005f
    apiVersion: v1
    kind: ConfigMap
    data:
      state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"midroll-too","uid":"00000000-0000-4000-8000-00000000000c"},"ledger":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","images":[{"platform":null,"manifest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","config":"sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1"}]},{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","images":[{"platform":null,"manifest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","config":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2026-12-31T12:56:12.536Z","closedAt":null,"runningImageID":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","registryDigest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","trigger":"cli","reason":"new-content","outcome":"open","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-000000000029","lastAttempt":"00000000-0000-4000-8000-000000000082"}],"handover":null,"queued":false,"running":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","health":{"status":"healthy","at":"2026-12-31T12:55:56.879Z","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","failing":[],"releases":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","servedAt":"2026-12-31T12:55:56.879Z","healthyAt":"2026-12-31T12:55:56.879Z"}]},"served":{"key":"00000000-0000-4000-8000-000000000029 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z"},"attempts":[{"id":"00000000-0000-4000-8000-000000000082","image":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","approval":"null ","at":"2026-12-31T12:56:12.670Z"}],"sighted":{"target":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a","at":"2026-12-31T12:56:12.536Z"}}'
  - metadata:
      name: catalogsource.olm.pinned
      labels:
        catalog-poller/state: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000059
    apiVersion: v1
    kind: ConfigMap
    data:
      state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"pinned","uid":"00000000-0000-4000-8000-00000000000d"},"ledger":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","images":[{"platform":null,"manifest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","config":"sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1"}]},{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","images":[{"platform":null,"manifest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","config":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2026-12-31T12:56:03.801Z","closedAt":"2026-12-31T12:56:05.637Z","runningImageID":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","registryDigest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000002c","lastAttempt":"00000000-0000-4000-8000-000000000074","told":["rolled"]}],"handover":null,"queued":false,"attempts":[{"id":"00000000-0000-4000-8000-000000000074","image":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","approval":"null ","at":"2026-12-31T12:56:03.871Z"}],"running":"127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","health":{"status":"settling","at":"2026-12-31T12:56:12.351Z","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","since":"2026-12-31T12:56:08.000Z","before":{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","status":"settling"},"failing":[],"releases":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","servedAt":"2026-12-31T12:55:56.879Z","healthyAt":"2026-12-31T12:55:56.879Z"},{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","servedAt":"2026-12-31T12:56:03.682Z","offeredAt":"2026-12-31T12:56:03.000Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000007b 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:56:08.000Z"}}'
  - metadata:
      name: catalogsource.olm.rolled
      labels:
        catalog-poller/state: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-00000000005a
    apiVersion: v1
    kind: ConfigMap
    data:
      state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"rolled","uid":"00000000-0000-4000-8000-00000000000e"},"ledger":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","images":[{"platform":null,"manifest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","config":"sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1"}]},{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","images":[{"platform":null,"manifest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","config":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2026-12-31T12:55:58.915Z","closedAt":"2026-12-31T12:56:00.676Z","runningImageID":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","registryDigest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","trigger":"cli","reason":"new-content","outcome":"rolled","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000002f","lastAttempt":"00000000-0000-4000-8000-00000000006a","impact":{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","result":"safe","summary":"Subscription team-rolled/demo: It upgrades from 1.0.0 to 1.1.0 automatically"},"told":["rolled"]}],"handover":null,"queued":false,"attempts":[{"id":"00000000-0000-4000-8000-00000000006a","image":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","approval":"null ","at":"2026-12-31T12:55:58.942Z"}],"running":"127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","health":{"status":"settling","at":"2026-12-31T12:55:58.734Z","digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","since":"2026-12-31T12:55:59.128Z","before":{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","status":"settling"},"failing":[],"releases":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","servedAt":"2026-12-31T12:55:56.879Z"},{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","servedAt":"2026-12-31T12:55:58.734Z","offeredAt":"2026-12-31T12:55:58.000Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000006a 127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","from":"2026-12-31T12:55:59.128Z"}}'
  - metadata:
      name: catalogsource.olm.settled
      labels:
        catalog-poller/state: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000063
    apiVersion: v1
    kind: ConfigMap
    data:
      state.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"settled","uid":"00000000-0000-4000-8000-00000000003b"},"ledger":[{"digest":"sha256:a73fcfd0cbb3f267594df1864b753a1237ea20a84ca6ce54148e38f944738545","images":[{"platform":null,"manifest":"sha256:a73fcfd0cbb3f267594df1864b753a1237ea20a84ca6ce54148e38f944738545","config":"sha256:4e92006280ef6d4899aa4c2b5a6af309a9baf67f3c08c0cbea14aa0ed13585e4"}]}],"backoff":[],"settled":[{"target":"sha256:4e92006280ef6d4899aa4c2b5a6af309a9baf67f3c08c0cbea14aa0ed13585e4","runningDigest":"sha256:18a4cb12ec6f1b5bb8b2933f0fe3bf80651ac1c6d83fe51d3e92657ea290f639"}],"episodes":[{"openedAt":"2026-12-31T12:55:57.033Z","closedAt":"2026-12-31T12:55:57.229Z","runningImageID":"127.0.0.1:33799/forgetful@sha256:18a4cb12ec6f1b5bb8b2933f0fe3bf80651ac1c6d83fe51d3e92657ea290f639","registryDigest":"sha256:a73fcfd0cbb3f267594df1864b753a1237ea20a84ca6ce54148e38f944738545","trigger":"cli","reason":"unknown-image","outcome":"node-agrees","attempts":1,"lastError":null,"podUID":"00000000-0000-4000-8000-00000000003e","lastAttempt":"00000000-0000-4000-8000-000000000065"}],"handover":null,"queued":false,"attempts":[{"id":"00000000-0000-4000-8000-000000000065","image":"sha256:a73fcfd0cbb3f267594df1864b753a1237ea20a84ca6ce54148e38f944738545","approval":"null ","at":"2026-12-31T12:55:57.060Z"}],"running":"127.0.0.1:33799/forgetful@sha256:18a4cb12ec6f1b5bb8b2933f0fe3bf80651ac1c6d83fe51d3e92657ea290f639","health":{"status":"healthy","at":"2026-12-31T12:55:56.879Z","digest":"sha256:18a4cb12ec6f1b5bb8b2933f0fe3bf80651ac1c6d83fe51d3e92657ea290f639","failing":[],"releases":[{"digest":"sha256:18a4cb12ec6f1b5bb8b2933f0fe3bf80651ac1c6d83fe51d3e92657ea290f639","servedAt":"2026-12-31T12:55:56.879Z","healthyAt":"2026-12-31T12:55:56.879Z"}]},"served":{"key":"00000000-0000-4000-8000-00000000003e 127.0.0.1:33799/forgetful@sha256:18a4cb12ec6f1b5bb8b2933f0fe3bf80651ac1c6d83fe51d3e92657ea290f639","digest":"sha256:18a4cb12ec6f1b5bb8b2933f0fe3bf80651ac1c6d83fe51d3e92657ea290f639","from":"2026-12-31T12:55:56.000Z"}}'
  - metadata:
      name: cluster-hold
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000084
    apiVersion: v1
    kind: ConfigMap
    data:
      reason: incident
      until: "2027-01-02T12:56:17.592Z"
  - metadata:
      name: clustercatalog.wide
      labels:
        catalog-poller/state: "true"
        catalog-poller/catalog-namespace: ""
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000061
    apiVersion: v1
    kind: ConfigMap
    data:
      state.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"wide","uid":"00000000-0000-4000-8000-000000000046"},"ledger":[{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","images":[{"platform":null,"manifest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","config":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a"}]},{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","images":[{"platform":null,"manifest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","config":"sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1"}]},{"digest":"sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0","images":[{"platform":null,"manifest":"sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0","config":"sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3"}]}],"backoff":[],"settled":[],"episodes":[{"openedAt":"2026-12-31T12:55:56.994Z","closedAt":"2026-12-31T12:56:03.765Z","runningImageID":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","registryDigest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","trigger":"cli","reason":"new-content","outcome":"rolled-externally","attempts":0,"lastError":null,"podUID":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","lastAttempt":null},{"openedAt":"2026-12-31T12:56:12.462Z","closedAt":null,"runningImageID":"127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","registryDigest":"sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0","trigger":"cli","reason":"new-content","outcome":"open","attempts":0,"lastError":null,"podUID":"127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","lastAttempt":null}],"handover":null,"queued":false,"running":"127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","health":{"status":"settling","at":"2026-12-31T12:56:03.687Z","digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","since":"2026-12-31T12:56:03.687Z","before":{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","status":"healthy"},"failing":[],"releases":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","servedAt":"2026-12-31T12:55:56.882Z","healthyAt":"2026-12-31T12:55:56.882Z"},{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","servedAt":"2026-12-31T12:56:03.687Z"}]},"served":{"key":" 127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","from":"2026-12-31T12:56:03.765Z"},"sighted":{"target":"sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3","at":"2026-12-31T12:56:12.462Z"}}'
  - metadata:
      name: content.olm.approved
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: catalogsource.olm.approved
          uid: 00000000-0000-4000-8000-00000000004f
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000075
    apiVersion: v1
    kind: ConfigMap
    binaryData:
      content.json.gz: H4sIAAAAAAAAA3VQy46DMBD7ldWcI0RaCCXX/sDeVxwmyaRUDQkKD2mF+PdVoKrUx94S22N7ZoEb/YKEocVDKWSpS5ubshD1yRx5XVJBRmlVY06WqkJzKo4VcSy4MqdaCCMEWZ4TVRbVocIvYHCJ2LcgF+hR3/BCA8ifBTx2BBIMdQEYGLI4ufHcovfkUv6IyhEw0Dv0NPQgg7UUybwaZjPPeJYDg0i9Q50iH0S+ETPF4Ro8SNilK3tzeBcmZG0YhLGlmBo1KWEY0yvhavLGve/3vxmDa3e/CEDzoQP/WPZlbMuevCHtcL9GszLoY1COunvNmX8//bsQaRP+ASY5WiHxAQAA
  - metadata:
      name: content.olm.gated
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: catalogsource.olm.gated
          uid: 00000000-0000-4000-8000-00000000005b
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000077
    apiVersion: v1
    kind: ConfigMap
    binaryData:
      content.json.gz: H4sIAAAAAAAAA8WQy2rDMBBFf6XMWhg9bcnb/ED3xYuRNIpD/AiyEyjB/14ch0JSsmkX3UlX6NyZc4UjfUINU4vSlDVRCsb7hJFLgzJwHUOsrHNWOm4VRiGt4FaqMlmKvBJGh4RcCjKE5NUbMNhnPLVQX+GE4Yh7mqD+uMKAPUENkfoRGERKeO7mXYvDQN3aP6PvCBiELXr49P04pkSZ4jOwuPDCFRwYXChPh3GAGrZkaRiMc0t55TUMMk3zelpzfx5i93O61zAGh/6+D0Cz3CDnIVLocBuqWRic8ug76u99F/H+cO/HTLfCB+vJYrBW89L5KnmlNUlRpeiCsqUy0TrhyqgieaepDFpzLqyQRulQBmVR/Jd1UfAnUVvyK+uvYH+2vjTLF8uScmbmAgAA
  - metadata:
      name: content.olm.rolled
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: catalogsource.olm.rolled
          uid: 00000000-0000-4000-8000-00000000005a
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000067
    apiVersion: v1
    kind: ConfigMap
    binaryData:
      content.json.gz: H4sIAAAAAAAAA3VQy46DMBD7ldWcI0RaCCXX/sDeVxwmyaRUDQkKD2mF+PdVoKrUx94S22N7ZoEb/YKEocVDKWSpS5ubshD1yRx5XVJBRmlVY06WqkJzKo4VcSy4MqdaCCMEWZ4TVRbVocIvYHCJ2LcgF+hR3/BCA8ifBTx2BBIMdQEYGLI4ufHcovfkUv6IyhEw0Dv0NPQgg7UUybwaZjPPeJYDg0i9Q50iH0S+ETPF4Ro8SNilK3tzeBcmZG0YhLGlmBo1KWEY0yvhavLGve/3vxmDa3e/CEDzoQP/WPZlbMuevCHtcL9GszLoY1COunvNmX8//bsQaRP+ASY5WiHxAQAA
  - metadata:
      name: served.catalogsource.olm.adopted
      labels:
        catalog-poller/served: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000049
    apiVersion: v1
    kind: ConfigMap
    data:
      served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"adopted"},"stretches":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z","cause":"first-seen","by":null,"reason":null}]}'
  - metadata:
      name: served.catalogsource.olm.approved
      labels:
        catalog-poller/served: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-00000000004a
    apiVersion: v1
    kind: ConfigMap
    data:
      served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"approved"},"stretches":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z","cause":"first-seen","by":null,"reason":null}]}'
  - metadata:
      name: served.catalogsource.olm.broken
      labels:
        catalog-poller/served: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000050
    apiVersion: v1
    kind: ConfigMap
    data:
      served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"broken"},"stretches":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z","cause":"first-seen","by":null,"reason":null}]}'
  - metadata:
      name: served.catalogsource.olm.delayed
      labels:
        catalog-poller/served: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-00000000004c
    apiVersion: v1
    kind: ConfigMap
    data:
      served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"delayed"},"stretches":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z","cause":"first-seen","by":null,"reason":null}]}'
  - metadata:
      name: served.catalogsource.olm.gated
      labels:
        catalog-poller/served: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-00000000004d
    apiVersion: v1
    kind: ConfigMap
    data:
      served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"gated"},"stretches":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z","cause":"first-seen","by":null,"reason":null}]}'
  - metadata:
      name: served.catalogsource.olm.handover
      labels:
        catalog-poller/served: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000057
    apiVersion: v1
    kind: ConfigMap
    data:
      served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"handover"},"stretches":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z","cause":"first-seen","by":null,"reason":null}]}'
  - metadata:
      name: served.catalogsource.olm.held
      labels:
        catalog-poller/served: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000054
    apiVersion: v1
    kind: ConfigMap
    data:
      served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"held"},"stretches":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z","cause":"first-seen","by":null,"reason":null}]}'
  - metadata:
      name: served.catalogsource.olm.midroll
      labels:
        catalog-poller/served: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000055
    apiVersion: v1
    kind: ConfigMap
    data:
      served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"midroll"},"stretches":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z","cause":"first-seen","by":null,"reason":null}]}'
  - metadata:
      name: served.catalogsource.olm.midroll-too
      labels:
        catalog-poller/served: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000056
    apiVersion: v1
    kind: ConfigMap
    data:
      served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"midroll-too"},"stretches":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z","cause":"first-seen","by":null,"reason":null}]}'
  - metadata:
      name: served.catalogsource.olm.pinned
      labels:
        catalog-poller/served: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000052
    apiVersion: v1
    kind: ConfigMap
    data:
      served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"pinned"},"stretches":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","from":"2026-12-31T12:56:04.060Z","cause":"roll","by":null,"reason":null,"health":"settling"},{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:56:08.000Z","cause":"pin","by":"admin","reason":null}]}'
  - metadata:
      name: served.catalogsource.olm.rolled
      labels:
        catalog-poller/served: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000053
    apiVersion: v1
    kind: ConfigMap
    data:
      served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"rolled"},"stretches":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.000Z","cause":"first-seen","by":null,"reason":null,"health":"settling"},{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","from":"2026-12-31T12:55:59.128Z","cause":"roll","by":null,"reason":null}]}'
  - metadata:
      name: served.catalogsource.olm.settled
      labels:
        catalog-poller/served: "true"
        catalog-poller/catalog-namespace: olm
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-000000000062
    apiVersion: v1
    kind: ConfigMap
    data:
      served.json: '{"format":1,"catalog":{"kind":"CatalogSource","namespace":"olm","name":"settled"},"stretches":[{"digest":"sha256:18a4cb12ec6f1b5bb8b2933f0fe3bf80651ac1c6d83fe51d3e92657ea290f639","from":"2026-12-31T12:55:56.000Z","cause":"first-seen","by":null,"reason":null}]}'
  - metadata:
      name: served.clustercatalog.wide
      labels:
        catalog-poller/served: "true"
        catalog-poller/catalog-namespace: ""
      namespace: catalog-poller
      uid: 00000000-0000-4000-8000-00000000005c
    apiVersion: v1
    kind: ConfigMap
    data:
      served.json: '{"format":1,"catalog":{"kind":"ClusterCatalog","namespace":"","name":"wide"},"stretches":[{"digest":"sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","from":"2026-12-31T12:55:56.994Z","cause":"first-seen","by":null,"reason":null,"health":"healthy"},{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","from":"2026-12-31T12:56:03.765Z","cause":"external","by":null,"reason":null}]}'
catalogs:
  - repository: index
    tag: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
    runs: old
    podUID: 00000000-0000-4000-8000-000000000011
    object:
      metadata:
        namespace: olm
        name: adopted
        annotations:
          catalog-poller/mode: roll
          catalog-poller/adopted: '{"updateStrategy":{"registryPoll":{"interval":"240m"}},"mode":null}'
        uid: 00000000-0000-4000-8000-000000000004
        generation: 2
      spec:
        sourceType: grpc
        image: 127.0.0.1:33799/index:adopted
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      status:
        latestImageRegistryPoll: null
  - repository: index
    tag: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
    runs: old
    podUID: 00000000-0000-4000-8000-000000000014
    object:
      metadata:
        namespace: olm
        name: approved
        annotations:
          catalog-poller/gate: manual
          catalog-poller/approved: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
          catalog-poller/approval: '{"digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","at":"2026-12-31T12:56:14.894Z","by":"admin","reason":null,"now":false}'
        uid: 00000000-0000-4000-8000-000000000005
        generation: 1
      spec:
        sourceType: grpc
        image: 127.0.0.1:33799/index:approved
        updateStrategy:
          registryPoll:
            interval: 240m
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      status:
        latestImageRegistryPoll: null
  - repository: index
    tag: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
    runs: old
    podUID: 00000000-0000-4000-8000-000000000017
    object:
      metadata:
        namespace: olm
        name: broken
        annotations: {}
        uid: 00000000-0000-4000-8000-000000000006
        generation: 1
      spec:
        sourceType: grpc
        image: 127.0.0.1:33799/index:broken
        updateStrategy:
          registryPoll:
            interval: 240m
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      status:
        latestImageRegistryPoll: null
  - repository: index
    tag: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
    runs: old
    podUID: 00000000-0000-4000-8000-00000000001a
    object:
      metadata:
        namespace: olm
        name: delayed
        annotations:
          catalog-poller/roll-after: 24h
        uid: 00000000-0000-4000-8000-000000000007
        generation: 1
      spec:
        sourceType: grpc
        image: 127.0.0.1:33799/index:delayed
        updateStrategy:
          registryPoll:
            interval: 240m
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      status:
        latestImageRegistryPoll: null
  - repository: index
    tag: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
    runs: old
    podUID: 00000000-0000-4000-8000-00000000001d
    object:
      metadata:
        namespace: olm
        name: gated
        annotations:
          catalog-poller/gate: impact
        uid: 00000000-0000-4000-8000-000000000008
        generation: 1
      spec:
        sourceType: grpc
        image: 127.0.0.1:33799/index:gated
        updateStrategy:
          registryPoll:
            interval: 240m
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      status:
        latestImageRegistryPoll: null
  - repository: index
    tag: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
    runs: old
    podUID: 00000000-0000-4000-8000-000000000020
    object:
      metadata:
        namespace: olm
        name: handover
        annotations:
          catalog-poller/strategy: olm
        uid: 00000000-0000-4000-8000-000000000009
        generation: 1
      spec:
        sourceType: grpc
        image: 127.0.0.1:33799/index:handover
        updateStrategy:
          registryPoll:
            interval: 240m
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      status:
        latestImageRegistryPoll: "2000-01-01T00:00:00Z"
  - repository: index
    tag: sha256:d9050b8fea2539cae347392d8adca72e7dddb4d13b4725260b817a7555f8e1b1
    runs: old
    podUID: 00000000-0000-4000-8000-000000000023
    object:
      metadata:
        namespace: olm
        name: held
        annotations:
          catalog-poller/hold: freeze
          catalog-poller/hold-until: "2027-01-02T12:55:57.400Z"
        uid: 00000000-0000-4000-8000-00000000000a
        generation: 1
      spec:
        sourceType: grpc
        image: 127.0.0.1:33799/index:held
        updateStrategy:
          registryPoll:
            interval: 240m
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      status:
        latestImageRegistryPoll: null
  - repository: index
    tag: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
    runs: old
    podUID: 00000000-0000-4000-8000-000000000026
    object:
      metadata:
        namespace: olm
        name: midroll
        annotations: {}
        uid: 00000000-0000-4000-8000-00000000000b
        generation: 1
      spec:
        sourceType: grpc
        image: 127.0.0.1:33799/index:midroll
        updateStrategy:
          registryPoll:
            interval: 240m
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      status:
        latestImageRegistryPoll: null
  - repository: index
    tag: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
    runs: old
    podUID: 00000000-0000-4000-8000-000000000029
    object:
      metadata:
        namespace: olm
        name: midroll-too
        annotations: {}
        uid: 00000000-0000-4000-8000-00000000000c
        generation: 1
      spec:
        sourceType: grpc
        image: 127.0.0.1:33799/index:midroll-too
        updateStrategy:
          registryPoll:
            interval: 240m
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      status:
        latestImageRegistryPoll: null
  - repository: index
    tag: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
    runs: old
    podUID: 00000000-0000-4000-8000-00000000007b
    object:
      metadata:
        namespace: olm
        name: pinned
        annotations:
          catalog-poller/pinned: '{"original":"127.0.0.1:33799/index:pinned","pinned":"127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6","ran":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","by":"admin","reason":null}'
        uid: 00000000-0000-4000-8000-00000000000d
        generation: 2
      spec:
        sourceType: grpc
        image: 127.0.0.1:33799/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        updateStrategy:
          registryPoll:
            interval: 240m
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      status:
        latestImageRegistryPoll: null
  - repository: index
    tag: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
    runs: new
    podUID: 00000000-0000-4000-8000-00000000006a
    object:
      metadata:
        namespace: olm
        name: rolled
        annotations:
          catalog-poller/gate: impact
        uid: 00000000-0000-4000-8000-00000000000e
        generation: 1
      spec:
        sourceType: grpc
        image: 127.0.0.1:33799/index:rolled
        updateStrategy:
          registryPoll:
            interval: 240m
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      status:
        latestImageRegistryPoll: null
  - repository: forgetful
    tag: sha256:a73fcfd0cbb3f267594df1864b753a1237ea20a84ca6ce54148e38f944738545
    runs: lost
    podUID: 00000000-0000-4000-8000-00000000003e
    object:
      metadata:
        namespace: olm
        name: settled
        annotations: {}
        uid: 00000000-0000-4000-8000-00000000003b
        generation: 1
      spec:
        sourceType: grpc
        image: 127.0.0.1:33799/forgetful:settled
        updateStrategy:
          registryPoll:
            interval: 240m
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      status:
        latestImageRegistryPoll: null
clusterCatalogs:
  - tag: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
    object:
      metadata:
        name: wide
        uid: 00000000-0000-4000-8000-000000000046
        generation: 1
      spec:
        source:
          type: Image
          image:
            ref: 127.0.0.1:33799/index:wide
            pollIntervalMinutes: 10
      status:
        resolvedSource:
          type: Image
          image:
            ref: 127.0.0.1:33799/index@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
        conditions:
          - type: Serving
            status: "True"
      apiVersion: olm.operatorframework.io/v1
      kind: ClusterCatalog
candidates:
  - name: midroll-63230733d693
    namespace: olm
    ownerReferences:
      - apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        name: midroll
        uid: 00000000-0000-4000-8000-00000000000b
        controller: true
        blockOwnerDeletion: false
    labels:
      olm.managed: "true"
      olm.pod-spec-hash: a28445fd4cfe8ff87d50281c5db08f9d997e5b
      olm.catalogSource: ""
      catalog-poller/role: candidate
      catalog-poller/catalog: midroll
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
      catalog-poller/roll-target: sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
      catalog-poller/roll-digest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      catalog-poller/roll-attempt: "1"
      catalog-poller/roll-cause: '{"cause":"roll","by":null,"reason":null}'
      catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000026
      catalog-poller/roll-generation: "1"
    uid: 00000000-0000-4000-8000-000000000083
    generation: 1
  - name: midroll-too-218dd234e81a
    namespace: olm
    ownerReferences:
      - apiVersion: operators.coreos.com/v1alpha1
        kind: CatalogSource
        name: midroll-too
        uid: 00000000-0000-4000-8000-00000000000c
        controller: true
        blockOwnerDeletion: false
    labels:
      olm.managed: "true"
      olm.pod-spec-hash: d16761d85bf0a3662836c33a63f7e383789de5
      olm.catalogSource: ""
      catalog-poller/role: candidate
      catalog-poller/catalog: midroll-too
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
      catalog-poller/roll-target: sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
      catalog-poller/roll-digest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
      catalog-poller/roll-attempt: "1"
      catalog-poller/roll-cause: '{"cause":"roll","by":null,"reason":null}'
      catalog-poller/roll-replaces: 00000000-0000-4000-8000-000000000029
      catalog-poller/roll-generation: "1"
    uid: 00000000-0000-4000-8000-000000000082
    generation: 1
