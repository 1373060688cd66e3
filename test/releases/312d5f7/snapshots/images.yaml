# Recorded from 312d5f7 by record.mjs. Don't edit it.
- name: v1
  mediaType: application/vnd.oci.image.manifest.v1+json
  digest: sha256:18f91fdd67ec5a8bcffa13c594bd984ac32bdd66987a08ce20bb05a89a4f3381
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json","config":{"mediaType":"application/vnd.oci.image.config.v1+json","digest":"sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d","size":322},"layers":[{"mediaType":"application/vnd.oci.image.layer.v1.tar+gzip","digest":"sha256:fd0c09593116f6772b890b2c9b6dd1594d877951a95a9af7678ee379d96d20fb","size":385}]}'
  blobs:
    - - sha256:1b71dc01b71781287c4854182e57b127145d1abd3fc4517cd5aea52a5c57f12d
      - eyJhcmNoaXRlY3R1cmUiOiJhbWQ2NCIsIm9zIjoibGludXgiLCJjb25maWciOnsiRW52IjpbIlBBVEg9L3Vzci9sb2NhbC9iaW46L3Vzci9iaW46L2JpbiIsIkNBVEFMT0dfVkVSU0lPTj12MSIsIkNBVEFMT0dfQkVIQVZJT1VSPW9rIl0sIkxhYmVscyI6eyJvcGVyYXRvcnMub3BlcmF0b3JmcmFtZXdvcmsuaW8uaW5kZXguY29uZmlncy52MSI6Ii9jb25maWdzIn19LCJyb290ZnMiOnsidHlwZSI6ImxheWVycyIsImRpZmZfaWRzIjpbInNoYTI1Njo3ZDY3NzVkZTFiMTI2NDlmMDdmY2RiMzMwYjhjZGJlZTRkNTc5ZjQ0NTljNjFkMmIxMWVmMWU4Njc1YWE0MmQ3Il19fQ==
    - - sha256:fd0c09593116f6772b890b2c9b6dd1594d877951a95a9af7678ee379d96d20fb
      - H4sIAAAAAAAEA+1Uy26DMBDk3K+I9kzp8goSUk+99weqHByzeRVsBAapQvx75dagJE1VRYIcGnPxeoVn1zPe4VJs9tv6yZnxQ0RM4tjRKyKer8c5EydhEjuLeMaeRuimVqxyEMfEfQXc6J9RIed6BFrUq/T3MQx8q/8tXuKJ/pwplsutd6ilmLC41n8ZRedzP+wxjpIx/vIHP1iGkbO4yUze+fx3UPMdFQxSkHnhlYy/sy2BC4IVBCloXwAXMtqwJlcvOyYE5ZBCrdg6J+gfzgC4+cOFAWrEMIjmpAskVLWnGtK37ria1/oeegj96gf4uhFZrpv7DVt3O5x3oaxkSZUaaqiPUt/o9JotyxuCtBsgX0+u3VJV76WAFExPvdvBEc53Q55cH4grcGFEy5jSlFKIz9D3q37CaZoWihSfy/bHRq/2f1zGAVr/HwmcMdD6G9t/NK998mp/+T9icOb/fhyi9f/JhbgA2PoXkjZlGbAMWAYsA/+egU/bAZ9tABIAAA==
- name: v2
  mediaType: application/vnd.oci.image.manifest.v1+json
  digest: sha256:54fb162d0901774ceb02590e5adbe84f1933f514aca06ab2372eb85d69c0031a
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json","config":{"mediaType":"application/vnd.oci.image.config.v1+json","digest":"sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420","size":322},"layers":[{"mediaType":"application/vnd.oci.image.layer.v1.tar+gzip","digest":"sha256:cb98d217ebf88b962001eaa77dc22a9d6eba6fbbe176ae1ddfccfd4465c4aa72","size":416}]}'
  blobs:
    - - sha256:dd15ebbdfabc8fd662403cddc45db6f13c8ac6274d0c6090c12b29b223b6e420
      - eyJhcmNoaXRlY3R1cmUiOiJhbWQ2NCIsIm9zIjoibGludXgiLCJjb25maWciOnsiRW52IjpbIlBBVEg9L3Vzci9sb2NhbC9iaW46L3Vzci9iaW46L2JpbiIsIkNBVEFMT0dfVkVSU0lPTj12MiIsIkNBVEFMT0dfQkVIQVZJT1VSPW9rIl0sIkxhYmVscyI6eyJvcGVyYXRvcnMub3BlcmF0b3JmcmFtZXdvcmsuaW8uaW5kZXguY29uZmlncy52MSI6Ii9jb25maWdzIn19LCJyb290ZnMiOnsidHlwZSI6ImxheWVycyIsImRpZmZfaWRzIjpbInNoYTI1Njo3MmNlNDQ5YjczMGUyOWY4YzFkN2ZlMTMwODRkMWYzNjQyZjJlMmU1ZjM3M2YzMDk0MmUwYWI1NmU3NmMwMDE4Il19fQ==
    - - sha256:cb98d217ebf88b962001eaa77dc22a9d6eba6fbbe176ae1ddfccfd4465c4aa72
      - H4sIAAAAAAAEA+1VTW+DMAzlvF8x+ZwxB0orIe20+/7AtEMa0q+FBEFAmir++5Q1oH5NUzfoYQ2XGCt5sd+Lba7VYr2sHoMRP0TEWZIEdkXE43Xf5+xZPEuC+2TEmHroujKsDBB7x20Z3OmfiVyP9QisqBfpTzGOqNf/Gi/xQH/ODJN6GW4qrQa83Oo/nUyO6777p3RCO3tX/zSaRnFwf5WavPH630LFVyJnkIKWeVgw/s6WAggolgtIwfYFIJCJBauleV4xpYSEFCrD5lJAe3cEwN0OAh1Uj+EQ3UkCQplyLSpIX7f7t4UNDTFEaMmJm4YIBEpRSMbtwa/o+v1vJ8HMa5VJm8x3sdjsuvMEilIXojRdTOajsAwc0tIwWQtItx3kywFNjSirtVaQgsvBJrGHswso1PON4AYI9GgZM1YCEeMTtO0fMtlRNGwmFrP9bSYD9hEPNTwDwvCxxn4f7MXzH6dJhH7+9wSOaFj93dh/cN1r8Nt+mP+IGB3Nf5rE6Of/4EKcAWyiM07v8gx4BjwDnoF/z8An967AtAAUAAA=
- name: v3
  mediaType: application/vnd.oci.image.manifest.v1+json
  digest: sha256:391a788af534ca410302353158b07628dc3ad5352b8079e5f90d09ad851fc31b
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json","config":{"mediaType":"application/vnd.oci.image.config.v1+json","digest":"sha256:3bf2e4da3d326a96024bf5fd076aa4427d560ee09a955d8e203a679459374a46","size":322},"layers":[{"mediaType":"application/vnd.oci.image.layer.v1.tar+gzip","digest":"sha256:0f08379113a32af92a308a90c72c3f4756654acc4e89f6df5a33d46fd749435b","size":428}]}'
  blobs:
    - - sha256:3bf2e4da3d326a96024bf5fd076aa4427d560ee09a955d8e203a679459374a46
      - eyJhcmNoaXRlY3R1cmUiOiJhbWQ2NCIsIm9zIjoibGludXgiLCJjb25maWciOnsiRW52IjpbIlBBVEg9L3Vzci9sb2NhbC9iaW46L3Vzci9iaW46L2JpbiIsIkNBVEFMT0dfVkVSU0lPTj12MyIsIkNBVEFMT0dfQkVIQVZJT1VSPW9rIl0sIkxhYmVscyI6eyJvcGVyYXRvcnMub3BlcmF0b3JmcmFtZXdvcmsuaW8uaW5kZXguY29uZmlncy52MSI6Ii9jb25maWdzIn19LCJyb290ZnMiOnsidHlwZSI6ImxheWVycyIsImRpZmZfaWRzIjpbInNoYTI1NjpiOGI5ZWYzN2ZmYTIwNDI2ZTVlYjNlZmIxY2IxY2NiYzhiMGFhMDczNDgyMTY1YWE0MjQ0NmY5MTY5OWZmNTE3Il19fQ==
    - - sha256:0f08379113a32af92a308a90c72c3f4756654acc4e89f6df5a33d46fd749435b
      - H4sIAAAAAAAEA+1Vy26DMBDk3K+I9uzSBUIiIfXUe3+g6sExzqvGRmCQqoh/rxweSkjSKi3k0JiLzcqe3ZmxvUzJ5WaVPzkjfoiI8zB0zIiI/fEw1sznwTx0JuGINXXQRa5p5iB2gfuasMb/mCdqrENgTL3Kfw8D37P+3+IkHvnPqKZCrdxtruSAyY3/s+m0f+/bfy8MgnZe33/PnwXoTG5yJ+/8/u8gZ2ueUIhAicRNKfugKw4EJE04RGDeBSAQ8yUthH5ZUym5gAhyTReCQ/XQA2DNCgItVIfRIDY7CXCpsw3PIXrbHWZzS89FF6EiJ2HPRSCQ8VRQZjbuq/tmvX9pvQGq3k+KXxQyFob8pdqNGm0+AmmmUp7ploP+TI1ixzKWVBQcol0L+Xoka8mzfKMkRNBwNqQPcOqCXLXYcqaBQIcWU20s4wE+Q/UXJrWkwzLZq3tzJrXZwzIxmNVvmQz4go4HxTUbq+13RV/d/3EW+mj7fyfgiBPjf9P2H5vXaPBsP/R/RPR7/d8Lbf8f3IazgGVwNmyDVgGrgFXAKvDPFfgCM9G8kgAUAAA=
- name: v4
  mediaType: application/vnd.oci.image.manifest.v1+json
  digest: sha256:0ada38f4cf8610d5efc2f01701eadd151f3b63f3d896aeb9eba5c9a627aed928
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json","config":{"mediaType":"application/vnd.oci.image.config.v1+json","digest":"sha256:366cdd1ce421153185eaaded0cd067d39e6ea175eac1337d03186dd47cf01483","size":322},"layers":[{"mediaType":"application/vnd.oci.image.layer.v1.tar+gzip","digest":"sha256:a96ef3e401b31d9d319a25fac6eaf3084d905357cbd1eb9ea55a5f4855caac56","size":451}]}'
  blobs:
    - - sha256:366cdd1ce421153185eaaded0cd067d39e6ea175eac1337d03186dd47cf01483
      - eyJhcmNoaXRlY3R1cmUiOiJhbWQ2NCIsIm9zIjoibGludXgiLCJjb25maWciOnsiRW52IjpbIlBBVEg9L3Vzci9sb2NhbC9iaW46L3Vzci9iaW46L2JpbiIsIkNBVEFMT0dfVkVSU0lPTj12NCIsIkNBVEFMT0dfQkVIQVZJT1VSPW9rIl0sIkxhYmVscyI6eyJvcGVyYXRvcnMub3BlcmF0b3JmcmFtZXdvcmsuaW8uaW5kZXguY29uZmlncy52MSI6Ii9jb25maWdzIn19LCJyb290ZnMiOnsidHlwZSI6ImxheWVycyIsImRpZmZfaWRzIjpbInNoYTI1Njo5NGFiZDUxODdiODQ2MGE5MTk0M2E0OTgwNTJjNWIxNDM1NDg0NmYyN2ZhNmJlMDdhMjA3ZTE4MGE0M2MwOTEwIl19fQ==
    - - sha256:a96ef3e401b31d9d319a25fac6eaf3084d905357cbd1eb9ea55a5f4855caac56
      - H4sIAAAAAAAEA+1Wy26DMBDk3K+I9uzSxQQiIfXUe3+g6sFxnFfBIDBIVcS/Vw4G5dkqLXBozMVmZY93ZtawPJXLzap4cgZ8EBFnQeDoERFPx8OYmc/8WeBMggFz6qDLQrHcQewC9zXhxv+FSNKhikCbepP/HvrUs/6PUYlH/nOmWJyu3G2Ryh4P1/6H0+npvW/fqUe7b0Nz/z0a0tCZjHIn7/z+76Dga5EwiCCNEzdj/IOtBBCQLBEQgf4uAIGFWLIyVi9rJqWIIYJCsXksoH44AeBmBYEWqsMwiGYnASFVvhEFRG+7w9PcynPRRajJWdhzEQjkIosZ1xv32X2znl5br4Eu4PvX1mug+v2M7LyUi1iLdY2rVq/Nj0CWp5nIVctZfWZa4WPZKxaXAqJdC/l6ZEMl8mKTSojAaKRJHOA0CbnpfCu4AgId2oIpbbHw8RnqvzBpLOiXyd6N0Zk0xdEvk32djM6kKdt+mWjM+rdMevx3WKhhFRCKD9X2dYnf3P9hGFC0/V8n4IAT7b9p+x7N36X3037o/xCRtr2g6f+8wEfb//VuxAXAanohaENWAauAVcAq8O8V+AIvowGUABYAAA==
- name: fix
  mediaType: application/vnd.oci.image.manifest.v1+json
  digest: sha256:f497075011f2fdbcfa94af94be23a325399dc4b88c4046e6e5ba778c48b0b963
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json","config":{"mediaType":"application/vnd.oci.image.config.v1+json","digest":"sha256:08b8e976efa7ccdd2c3361f68c16013c7caab45f6610d5ecb0ba23904f6b1f5a","size":323},"layers":[{"mediaType":"application/vnd.oci.image.layer.v1.tar+gzip","digest":"sha256:0a57ed80528cd4bafdc4a8c4aa519fc75cc02cefc976378db442692a980eb01a","size":416}]}'
  blobs:
    - - sha256:08b8e976efa7ccdd2c3361f68c16013c7caab45f6610d5ecb0ba23904f6b1f5a
      - eyJhcmNoaXRlY3R1cmUiOiJhbWQ2NCIsIm9zIjoibGludXgiLCJjb25maWciOnsiRW52IjpbIlBBVEg9L3Vzci9sb2NhbC9iaW46L3Vzci9iaW46L2JpbiIsIkNBVEFMT0dfVkVSU0lPTj1maXgiLCJDQVRBTE9HX0JFSEFWSU9VUj1vayJdLCJMYWJlbHMiOnsib3BlcmF0b3JzLm9wZXJhdG9yZnJhbWV3b3JrLmlvLmluZGV4LmNvbmZpZ3MudjEiOiIvY29uZmlncyJ9fSwicm9vdGZzIjp7InR5cGUiOiJsYXllcnMiLCJkaWZmX2lkcyI6WyJzaGEyNTY6MmRlMTIwNGNhNDE3ZjNlNmI5NGYzODljNzdkNDQ3MWI5MzU3NWFhMzM3Mjc1MjBhMDVkMmNhZmMzMzc0ZWNlMSJdfX0=
    - - sha256:0a57ed80528cd4bafdc4a8c4aa519fc75cc02cefc976378db442692a980eb01a
      - H4sIAAAAAAAEA+1VwU7DMAztma+YfA7FaddNqsSJOz+AOGRptnWkSdWmE2jqv6OwtNrGEALaHVh6iWslL/Z7sc21Wuar+i4Y8UNEnCdJYFdEPF0Pfc6ex/MkmCQjxtRDN7VhVYDYO67L4E7/TBR6rEdgRf2R/hTjiHr9L/ESj/TnzDCpV+Gm1mrAy63+s+n0tO67f0qntLP39U+jWRQHk4vU5JXX/w5qvhYFgxS0LMKS8Re2EkBAsUJACrYvAIFMLFkjzcOaKSUkpFAbtpAC2psTAO52EOigegyH6E4SEMpUuaghfdod3hZuaYghQkvOuCkQqEQpGbcHP6Lr9z9/CmbRqEzaZL6KxWbXnSdQVroUleliMm+lZeCYli2TjYB010E+HtG0FVWdawUpuBxsEgc4+4BCvdgIboBAj5YxYyUQMd5D2/4pE0vR0JlQaH+byYB9xEMNz4AwfKyx3wf74/mPsyRCP/97Akc0rP5u7N+67jX4bd/Mf0SMT+Y/TWLq5//gQpwBXOavZ7ze5RnwDHgGPAP/nYF3SJsZzwAUAAA=
- name: harmful
  mediaType: application/vnd.oci.image.manifest.v1+json
  digest: sha256:cb2a3571291257124ee3e840228a800b384ef0803c951f17a60d5634158952c0
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json","config":{"mediaType":"application/vnd.oci.image.config.v1+json","digest":"sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3","size":327},"layers":[{"mediaType":"application/vnd.oci.image.layer.v1.tar+gzip","digest":"sha256:1fe7705985464eca2e98f1a92f3e0080267a9240e954b1a367864c706ad32603","size":389}]}'
  blobs:
    - - sha256:eefc5bbfad025a2c04dcd7899829083ad128108236f8ed07154cfa021e5eaeb3
      - eyJhcmNoaXRlY3R1cmUiOiJhbWQ2NCIsIm9zIjoibGludXgiLCJjb25maWciOnsiRW52IjpbIlBBVEg9L3Vzci9sb2NhbC9iaW46L3Vzci9iaW46L2JpbiIsIkNBVEFMT0dfVkVSU0lPTj1oYXJtZnVsIiwiQ0FUQUxPR19CRUhBVklPVVI9b2siXSwiTGFiZWxzIjp7Im9wZXJhdG9ycy5vcGVyYXRvcmZyYW1ld29yay5pby5pbmRleC5jb25maWdzLnYxIjoiL2NvbmZpZ3MifX0sInJvb3RmcyI6eyJ0eXBlIjoibGF5ZXJzIiwiZGlmZl9pZHMiOlsic2hhMjU2OjA2Y2I1MWRiMjkyNTgzYjIwZDI5NjNjNzk3Zjg4ZWE0ODE2Mjc0MGM1M2NiY2IxMWMwMjRjODAzMjUyZGM4YzciXX19
    - - sha256:1fe7705985464eca2e98f1a92f3e0080267a9240e954b1a367864c706ad32603
      - H4sIAAAAAAAEA+1Uy26DMBDk3K+I9kzpEnBQkXrqvT9Q5eAY51VjIzCRKsS/V24NSmiqKhLkkJiLlwXPrme8w5Rc7zbVkzfhg4iYEOKZFRGH63HOxkmUEG9GJuyph64rTUsPsU/cV8Cs/hnP1VSXwIh6kf4hRvPQ6X+Nm3iiP6OaCrUJ9pWSIxY3+i/ieDj33TuSOOnjb38I54so9mZXmck7n/8GKrblOYUUlMiDgrIPuuHgg6Q5hxSML4APGV/TWujXLZWSC0ih0nQlOLQPAwBm//Chg+oxLKLd6QOXutzxCtL35rhacMDgOUBol7/AV7XMhGnuL2zTbbffh6JUBS91V0N/FuZEp8c8UFFzSJsO8u3k2AdeVjslIQXbU+s3cITz01CgVnvONPjQo2VUG0p5hC/Qtst2xGkaF4prNpXt941e7P+4IHN0/t8TOGFg9Le2/2hv++jV/vN/xKH/hyQizv9HF+IM4JaW+boWZ764lGPAMeAYcAzcMgNfCzgpJwASAAA=
- name: broken
  mediaType: application/vnd.oci.image.manifest.v1+json
  digest: sha256:4b1625003e861f239c00c55fceaab3b569cda65a9107496645be707b076d2d2d
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json","config":{"mediaType":"application/vnd.oci.image.config.v1+json","digest":"sha256:e18cc4e66f1e2329ea07b2ccfba4b4139f9ade2f8f1c84bbdcf2b562c7e0b031","size":329},"layers":[{"mediaType":"application/vnd.oci.image.layer.v1.tar+gzip","digest":"sha256:ab84b8209974802d1357e2d74326d7454dd181ff765a50ed14e46d12ca0e2836","size":147}]}'
  blobs:
    - - sha256:e18cc4e66f1e2329ea07b2ccfba4b4139f9ade2f8f1c84bbdcf2b562c7e0b031
      - eyJhcmNoaXRlY3R1cmUiOiJhbWQ2NCIsIm9zIjoibGludXgiLCJjb25maWciOnsiRW52IjpbIlBBVEg9L3Vzci9sb2NhbC9iaW46L3Vzci9iaW46L2JpbiIsIkNBVEFMT0dfVkVSU0lPTj1icm9rZW4iLCJDQVRBTE9HX0JFSEFWSU9VUj1jcmFzaCJdLCJMYWJlbHMiOnsib3BlcmF0b3JzLm9wZXJhdG9yZnJhbWV3b3JrLmlvLmluZGV4LmNvbmZpZ3MudjEiOiIvY29uZmlncyJ9fSwicm9vdGZzIjp7InR5cGUiOiJsYXllcnMiLCJkaWZmX2lkcyI6WyJzaGEyNTY6ZWNlOWRjMDE2ZThmOTI1M2M4N2NkMzhjYTk1NWZkYmJjYjM4N2NkNDJiNDk5YTAzOWYwMzNjZjBjYjllMDAzYyJdfX0=
    - - sha256:ab84b8209974802d1357e2d74326d7454dd181ff765a50ed14e46d12ca0e2836
      - H4sIAAAAAAAEA0stSdZnoDEwMDAwMDc1ZQDRBgYG6DSyGJRtZmpkwKBgSmN3gY0vLS5JLGIwMKCHXYPQjtSSZP3kxJLEnPx03bLUouLM/DyquxIUqWYmJujxDuODZJHYBgwGhoamxiYMCnSJkxEe/0lF+dmp1I9yqqehUQNHQ2A0BEZDYDQEqBsCAGzkrXYACgAA
- name: crashing
  mediaType: application/vnd.oci.image.manifest.v1+json
  digest: sha256:3ec259878b548cf46c9cb12fdf38068bbcb5b83a8537536f95d3f2f5a5991d0b
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json","config":{"mediaType":"application/vnd.oci.image.config.v1+json","digest":"sha256:3a51d2961b398072fd75afc663fce749a35beed243618c340ac23b0d88ad0d73","size":341},"layers":[{"mediaType":"application/vnd.oci.image.layer.v1.tar+gzip","digest":"sha256:1530453151028994a5fd60f15d862d0f46de2c94173732aa1b002664e9e3a24d","size":424}]}'
  blobs:
    - - sha256:3a51d2961b398072fd75afc663fce749a35beed243618c340ac23b0d88ad0d73
      - eyJhcmNoaXRlY3R1cmUiOiJhbWQ2NCIsIm9zIjoibGludXgiLCJjb25maWciOnsiRW52IjpbIlBBVEg9L3Vzci9sb2NhbC9iaW46L3Vzci9iaW46L2JpbiIsIkNBVEFMT0dfVkVSU0lPTj1jcmFzaGluZyIsIkNBVEFMT0dfQkVIQVZJT1VSPWNyYXNoLWFmdGVyOjI0MCJdLCJMYWJlbHMiOnsib3BlcmF0b3JzLm9wZXJhdG9yZnJhbWV3b3JrLmlvLmluZGV4LmNvbmZpZ3MudjEiOiIvY29uZmlncyJ9fSwicm9vdGZzIjp7InR5cGUiOiJsYXllcnMiLCJkaWZmX2lkcyI6WyJzaGEyNTY6ZjVhOTkyYmFhODZkMjgyZGVkNjliZGU5ODk4YzcyZTJkMmU3OTMxNTI5ZTVhMjVlOTY2Yzk1YWI4YzVmZDA1NiJdfX0=
    - - sha256:1530453151028994a5fd60f15d862d0f46de2c94173732aa1b002664e9e3a24d
      - H4sIAAAAAAAEA+1XTW+DMAzlvF8x+ZwxB0qRkHbafX9g2iENKaULAUGoNFX89ylrQP2apm7QwxouMSZ5sd+LY8FLtcyz5tGb8EFEjKPIMyMiHo/7PmvHYRx599GEMQ3QbaNZ7SEOjtsyuNU/FUU51SEwol6kP8UwoE7/a5zEA/0500yWmb9uSjXi5kb/+Wx2XPf9O6Uz2tu7+qfBPAi9+6vU5I3X/xYavhIFgwRKWfgV4+8sE0BAsUJAAuZeAAKpWLJW6ucVU0pISKDRbCEFdHdHANzOINBDDRgW0a4kIJSuc9FA8rrd383fUB99hI6cuKmPQKAWlWTcLPyKbpj/dhLMolWpNMl8F4vJrl9PoKrLStS6j0l/VIaBQ1o2TLYCkm0P+XJA00bUTV4qSMDmYJLYw9kF5JeLteAaCAxoKdNGAhHiE3TdHzLZUTRuJgaz+20mI94jDmp8BoTmU7X9IdiL+z/OowBd/x8InNAw+tu2/2Bvr9F3+6H/I9Lhn8D2fxoFsev/owtxBpDXrFnlKjvzybkcA44Bx4Bj4B8z8AkJ4O5cABQAAA==
