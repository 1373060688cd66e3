# Recorded from 312d5f7 by record.mjs. Don't edit it.
approve --now:
  status: 0
  output:
    items:
      - cluster: main
        kind: CatalogSource
        namespace: olm
        name: gated
        approved: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
        by: admin
        reason: CVE-1
        now: true
        message: Approved sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963 for olm/gated on main; the next check, or sync, may roll it. Once that has served, the catalog follows 127.0.0.1:44551/index:gated again, unless you pin it.
history gated --served:
  status: 0
  output:
    items:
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
        name: gated
        digest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
        from: "2030-01-01T00:00:06.047Z"
        until: null
        cause: emergency
        by: admin
        reason: CVE-1
        health: settling
