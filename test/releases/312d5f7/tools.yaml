# Recorded from 312d5f7 by record.mjs. Don't edit it.
diff demo:
  status: 1
  output:
    cluster: main
    namespace: olm
    name: demo
    error: null
    verdict: harmful
    complete: true
    kind: CatalogSource
    from: 127.0.0.1:34561/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
    to: 127.0.0.1:34561/index:demo@sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
    compared: true
    rendered: true
    packages:
      added: []
      removed: []
      changed: []
    channels:
      added: []
      removed: []
      changed:
        - package: demo
          name: stable
          head: demo.v0.9.0
          changes:
            - head demo.v1.0.0 → demo.v0.9.0
            - gains demo.v0.9.0
            - loses demo.v1.0.0
    bundles:
      added:
        - package: demo
          name: demo.v0.9.0
          version: 0.9.0
          image: ""
      removed:
        - package: demo
          name: demo.v1.0.0
          version: 1.0.0
          image: ""
      changed: []
    deprecations:
      added: []
      removed: []
      changed: []
    heads:
      - package: demo
        channel: stable
        from: demo.v1.0.0
        to: demo.v0.9.0
        backwards: true
    problems: []
    subscriptions:
      - kind: Subscription
        namespace: team-demo
        name: demo
        package: demo
        channel: stable
        installed:
          name: demo.v1.0.0
          version: 1.0.0
        outcome: stranded
        next: null
        final: null
        hops: 0
        harmful: true
        newHarm: true
        unmet: []
        pulls: []
        missingImages: []
        message: "It stays at demo.v1.0.0: nothing on offer in channel stable replaces or skips it, so it gets no more upgrades."
    notes:
      - No registry was asked for the images that upgrades need; add --check-images.
diff IMAGE IMAGE:
  status: 1
  output:
    verdict: valid
    complete: true
    from: 127.0.0.1:34561/index:a@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
    to: 127.0.0.1:34561/index:b@sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
    compared: true
    rendered: true
    packages:
      added: []
      removed: []
      changed: []
    channels:
      added: []
      removed: []
      changed:
        - package: demo
          name: stable
          head: demo.v1.1.0
          changes:
            - head demo.v1.0.0 → demo.v1.1.0
            - gains demo.v1.1.0
    bundles:
      added:
        - package: demo
          name: demo.v1.1.0
          version: 1.1.0
          image: ""
      removed: []
      changed: []
    deprecations:
      added: []
      removed: []
      changed: []
    heads:
      - package: demo
        channel: stable
        from: demo.v1.0.0
        to: demo.v1.1.0
        backwards: false
    problems: []
    notes: []
unpack IMAGE:
  status: 0
  output:
    items:
      - outcome: created
        message: The ConfigMap was created.
        subscription: null
        image: 127.0.0.1:34561/bundle:v1
        digest: sha256:123cea9e2b5ce315daf7f20441d89e935906c4a5445b46f7d53ee5d67152f2eb
        package: demo
        csv: demo.v1.0.0
        namespace: olm
        configMap: 602714c335d2f1cd77b9de6f4932676ecd5ef9a181cbeaaf7e2e91108e67443
        bytes: 158
        storedBytes: 244
        limitBytes: 1048576
        files:
          - name: csv.yaml
            key: csv.yaml
            bytes: 100
            storedBytes: 140
          - name: service.yaml
            key: service.yaml
            bytes: 58
            storedBytes: 104
        problems: []
        warnings: []
doctor:
  status: 1
  output:
    items:
      - code: no-operator-group
        severity: error
        object:
          kind: Namespace
          namespace: ""
          name: team-demo
        message: OLM installs nothing in a namespace with no OperatorGroup, and its Subscriptions show no error.
        evidence:
          - team-demo has no OperatorGroup
        remedy: Create one OperatorGroup in team-demo, with target namespaces that its operators support.
        symptoms:
          - "Subscription team-demo/demo: OLM has not resolved it"
        recovery: []
        cluster: main
copies --grace 0s:
  status: 1
  output:
    items:
      - cluster: main
        code: copy-missing
        severity: error
        object:
          kind: ClusterServiceVersion
          namespace: default
          name: etcd.v1
        message: The copy from ops is missing. OLM doesn't copy the original while its OperatorGroup ops/group doesn't exist.
        evidence:
          - the original targets all namespaces
        remedy: "Repair the original first: catalog-poller doctor -n ops"
      - cluster: main
        code: copy-missing
        severity: error
        object:
          kind: ClusterServiceVersion
          namespace: team-demo
          name: etcd.v1
        message: The copy from ops is missing. OLM doesn't copy the original while its OperatorGroup ops/group doesn't exist.
        evidence:
          - the original targets all namespaces
        remedy: "Repair the original first: catalog-poller doctor -n ops"
      - cluster: main
        code: copy-orphaned
        severity: error
        object:
          kind: ClusterServiceVersion
          namespace: olm
          name: left.v1
        message: "The copy from gone is orphaned. No cause shows on the cluster: olm-operator is down or behind, or an admission rule refuses its writes."
        evidence:
          - namespace gone has no original of this name
        remedy: "Check olm-operator, which logs refused copies only with --debug. Deleting the copy is safe: kubectl delete csv -n olm -l olm.copiedFrom --field-selector metadata.name=left.v1"
    cost:
      - cluster: main
        copiesDisabled: false
        readInFull: 2
        copies: 2
        bytes: 10269
        estimated: false
        operators:
          - namespace: gone
            name: left.v1
            copies: 1
            bytes: 5136
          - namespace: ops
            name: etcd.v1
            copies: 1
            bytes: 5133
    notes: []
status mirrored:
  status: 0
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: mirrored
        image: 127.0.0.1:34561/upstream:mirrored
        mode: roll
        strategy: surge
        serving: true
        registryDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        runningImageID: 127.0.0.1:34561/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: mirrored-czh6s
        driftSince: null
        verdict: in-sync
        reason: same-digest
        action: none
        failure: null
        message: The mirror 127.0.0.1:34561/index:mirrored lags its source, which has c95a5ced0bb4, so mirror the catalog again; the pod runs the tag's digest 41d763bafc65.
        comparison:
          runningDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
          platform: null
          target: null
          targetConfigs: []
          runningConfigs: []
          source: tag
        mirror:
          image: 127.0.0.1:34561/index:mirrored
          sourceDigest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
          lagging: true
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: null
        target: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        next: null
        waitingFor: null
        enforced: null
        digestMissing: null
        servingDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        hold: null
        health: healthy
        healthReason: null
        failedOperators: []
        after: null
        untested: null
status, with no tag and a newer state:
  status: 2
  output:
    items:
      - event: catalog.checked
        cluster: main
        kind: CatalogSource
        namespace: olm
        name: demo
        image: 127.0.0.1:34561/index:demo
        mode: roll
        strategy: surge
        serving: true
        registryDigest: null
        runningImageID: 127.0.0.1:34561/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        pod: demo-bqtez
        driftSince: null
        verdict: error
        reason: not-found
        action: none
        failure: null
        message: 127.0.0.1:34561 answered 404 MANIFEST_UNKNOWN for index:demo; check the image's name, or push it.
        comparison: null
        mirror: null
        gate: null
        impact: null
        rollsAt: null
        unchecked: null
        heldBy: null
        follow: null
        target: null
        next: null
        waitingFor: null
        enforced: null
        digestMissing: null
        servingDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
        hold: null
        health: settling
        healthReason: demo is installing
        failedOperators: []
        after: null
        untested: null
  log:
    - level: warn
      time: "2026-12-31T12:56:26.598Z"
      schema: 1
      runId: 78e9e2b3-6b3d-4369-bbcd-8bf058a8a536
      event: warning
      cluster: main
      message: The state catalog-poller/catalogsource.olm.demo is from a newer release and is left alone; upgrade this one.
    - level: error
      time: "2026-12-31T12:56:26.640Z"
      schema: 1
      runId: 78e9e2b3-6b3d-4369-bbcd-8bf058a8a536
      event: catalog.checked
      cluster: main
      kind: CatalogSource
      namespace: olm
      name: demo
      image: 127.0.0.1:34561/index:demo
      mode: roll
      strategy: surge
      serving: true
      registryDigest: null
      runningImageID: 127.0.0.1:34561/index@sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
      pod: demo-bqtez
      driftSince: null
      verdict: error
      reason: not-found
      action: none
      failure: null
      message: 127.0.0.1:34561 answered 404 MANIFEST_UNKNOWN for index:demo; check the image's name, or push it.
      comparison: null
      mirror: null
      gate: null
      impact: null
      rollsAt: null
      unchecked: null
      heldBy: null
      follow: null
      target: null
      next: null
      waitingFor: null
      enforced: null
      digestMissing: null
      servingDigest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
      hold: null
      health: settling
      healthReason: demo is installing
      failedOperators: []
      after: null
      untested: null
    - level: info
      time: "2026-12-31T12:56:26.641Z"
      schema: 1
      runId: 78e9e2b3-6b3d-4369-bbcd-8bf058a8a536
      event: cluster.checked
      cluster: main
      ok: true
      reason: null
      message: Checked 1 of 1 catalogs.
      trigger: cli
      catalogs: 1
      checked: 1
      withFailedOperators: 0
      healthUnknown: 0
      unlisted: []
      durationMs: 131
