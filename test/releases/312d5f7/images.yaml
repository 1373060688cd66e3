# Recorded from 312d5f7 by record.mjs. Don't edit it.
- name: old
  mediaType: application/vnd.oci.image.manifest.v1+json
  digest: sha256:41d763bafc65b9b1ef2a59167cb37fee833419b042d0cfd10083e4143a3fa2a6
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json","config":{"mediaType":"application/vnd.oci.image.config.v1+json","digest":"sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1","size":323},"layers":[{"mediaType":"application/vnd.oci.image.layer.v1.tar+gzip","digest":"sha256:03501af5a35e201c7a6bd8e86ac32623b706589fd031a5476bbd5c3c44818b96","size":386}]}'
  blobs:
    - - sha256:f8ac884069b7fb344e217fd9c38635d89196d3deb94e6c44001812534c6c38a1
      - eyJhcmNoaXRlY3R1cmUiOiJhbWQ2NCIsIm9zIjoibGludXgiLCJjb25maWciOnsiRW52IjpbIlBBVEg9L3Vzci9sb2NhbC9iaW46L3Vzci9iaW46L2JpbiIsIkNBVEFMT0dfVkVSU0lPTj1vbGQiLCJDQVRBTE9HX0JFSEFWSU9VUj1vayJdLCJMYWJlbHMiOnsib3BlcmF0b3JzLm9wZXJhdG9yZnJhbWV3b3JrLmlvLmluZGV4LmNvbmZpZ3MudjEiOiIvY29uZmlncyJ9fSwicm9vdGZzIjp7InR5cGUiOiJsYXllcnMiLCJkaWZmX2lkcyI6WyJzaGEyNTY6MjljMTI2NGFjMjllY2E2ZWYzZmIyZjg2NDkyYWJkYTRjZDBkMDM4NDFmYjM5MmYzOGIwYmZkZDQ2NjMzYzk4OSJdfX0=
    - - sha256:03501af5a35e201c7a6bd8e86ac32623b706589fd031a5476bbd5c3c44818b96
      - H4sIAAAAAAAEA+1Uy26DMBDk3K+I9kzpEiBISD313h+ocnDM5lVjIzCRKsS/V24NStJUVSTIoTEXr1d4dj3jHa7kerepn7wJP0TENEk8syLi+Xqcs3EapYk3SybsaYBuas0qD3FI3FfArf45FWqqR2BEvUr/EKN56PS/xUs80Z8zzYTaBPtayRGLG/0XcXw+9/0ekzgd4i9/COeLKPZmN5nJO5//Fmq+pYJBBkoUQcn4O9sQ+CBZQZCB8QXwIac1a4R+2TIpSUAGtWYrQdA9nAFw+4cPPdSAYRHtSR9I6mpHNWRv7XG14BAGGCB0yx/gq0bmwjT3G7bptj/vQ1mpkird19AfpbnR6TUPTDQEWdtDvp5c+0BVvVMSMrA9dX4LRzjfDQVqtSeuwYcBLWfaUEoRPkPXLbsRp2lcKNJ8KtsfGr3a/3GRzNH5/0DghIHR39r+o33to1f7y/8RozP/D5ModP4/uhAXAJXIL2RdyjHgGHAMOAb+OwOfz6KVsQASAAA=
- name: new
  mediaType: application/vnd.oci.image.manifest.v1+json
  digest: sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json","config":{"mediaType":"application/vnd.oci.image.config.v1+json","digest":"sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a","size":323},"layers":[{"mediaType":"application/vnd.oci.image.layer.v1.tar+gzip","digest":"sha256:9281406eef3d5ca402d711db19aaeeaa8b1364fb6da168f208b29c7772588d37","size":417}]}'
  blobs:
    - - sha256:5c5f0d54698d3195e4edbcb9a0efe74c1e437e1a41bd8966d66ef10ee7fab27a
      - eyJhcmNoaXRlY3R1cmUiOiJhbWQ2NCIsIm9zIjoibGludXgiLCJjb25maWciOnsiRW52IjpbIlBBVEg9L3Vzci9sb2NhbC9iaW46L3Vzci9iaW46L2JpbiIsIkNBVEFMT0dfVkVSU0lPTj1uZXciLCJDQVRBTE9HX0JFSEFWSU9VUj1vayJdLCJMYWJlbHMiOnsib3BlcmF0b3JzLm9wZXJhdG9yZnJhbWV3b3JrLmlvLmluZGV4LmNvbmZpZ3MudjEiOiIvY29uZmlncyJ9fSwicm9vdGZzIjp7InR5cGUiOiJsYXllcnMiLCJkaWZmX2lkcyI6WyJzaGEyNTY6ZGFiNDBkZjEzNTBjMDIzMGUzMTU1NjY3MWM1NmUxOGVjNmFhMTZjYTg5Mzc0YWZmN2Y1ZWYzYWZmN2NhOWJlMSJdfX0=
    - - sha256:9281406eef3d5ca402d711db19aaeeaa8b1364fb6da168f208b29c7772588d37
      - H4sIAAAAAAAEA+1VTW+DMAzlvF9R+ZwxB0orIe20+/7AtEOaul+DgCB0mir++5Q1oJZ2mrpBD2u4xFjJi/1ebMtMLdbL8sEb8ENEnEaRZ1ZE7K6HPmtPw2nkjaIBY2qhq1KLwkNsHbdlSKv/nNJsqEdgRL1If45hwJ3+13iJR/pLoUWSLf1NmakeLzf6T8bjbt03/5yPeWPv658HkyD0RlepyRuv/x2UckWpgBiyJPVzId/EkoCBEilBDKYvAIM5LUSV6KeVUIoSiKHUYpYQ1HcdAGl3MGigWgyLaE8yIKWLNZUQv+wOb/O33EcfoWYnbu4jMCgoT4Q0B7+ia/e/ngQzq9Q8Mcl8F4vJrjnPIC+ynArdxKQ/csPAMS1bkVQE8a6BfD6iaUtFuc4UxGBzMEkc4OwD8rPZhqQGBi3aXGgjAYX4CHX9h0z2FPWbicGsf5tJj33EQfXPAGk51Nhvg714/uMkCtDN/5bAAQ2jvx3797Z79X7bD/MfEcPO/OdRyN38712IM4CK3s94ncsx4BhwDDgG/jsDn+adu9AAFAAA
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
  digest: sha256:f9e4952fbf350617d6e40eeeb7f90d01e16fbbd57e93daa21d0c05403210326a
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json","config":{"mediaType":"application/vnd.oci.image.config.v1+json","digest":"sha256:02690bbde442db3bbad5c31b7d49156d676732540678fbad34d3f8c30841b27a","size":257},"layers":[{"mediaType":"application/vnd.oci.image.layer.v1.tar+gzip","digest":"sha256:ab84b8209974802d1357e2d74326d7454dd181ff765a50ed14e46d12ca0e2836","size":147}]}'
  blobs:
    - - sha256:02690bbde442db3bbad5c31b7d49156d676732540678fbad34d3f8c30841b27a
      - eyJhcmNoaXRlY3R1cmUiOiJhbWQ2NCIsIm9zIjoibGludXgiLCJjb25maWciOnsiRW52IjpbIlBBVEg9L3Vzci9sb2NhbC9iaW46L3Vzci9iaW46L2JpbiIsIkNBVEFMT0dfVkVSU0lPTj1icm9rZW4iLCJDQVRBTE9HX0JFSEFWSU9VUj1jcmFzaCJdfSwicm9vdGZzIjp7InR5cGUiOiJsYXllcnMiLCJkaWZmX2lkcyI6WyJzaGEyNTY6ZWNlOWRjMDE2ZThmOTI1M2M4N2NkMzhjYTk1NWZkYmJjYjM4N2NkNDJiNDk5YTAzOWYwMzNjZjBjYjllMDAzYyJdfX0=
    - - sha256:ab84b8209974802d1357e2d74326d7454dd181ff765a50ed14e46d12ca0e2836
      - H4sIAAAAAAAEA0stSdZnoDEwMDAwMDc1ZQDRBgYG6DSyGJRtZmpkwKBgSmN3gY0vLS5JLGIwMKCHXYPQjtSSZP3kxJLEnPx03bLUouLM/DyquxIUqWYmJujxDuODZJHYBgwGhoamxiYMCnSJkxEe/0lF+dmp1I9yqqehUQNHQ2A0BEZDYDQEqBsCAGzkrXYACgAA
- name: lost
  mediaType: application/vnd.oci.image.manifest.v1+json
  digest: sha256:18a4cb12ec6f1b5bb8b2933f0fe3bf80651ac1c6d83fe51d3e92657ea290f639
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json","config":{"mediaType":"application/vnd.oci.image.config.v1+json","digest":"sha256:4e92006280ef6d4899aa4c2b5a6af309a9baf67f3c08c0cbea14aa0ed13585e4","size":252},"layers":[{"mediaType":"application/vnd.oci.image.layer.v1.tar+gzip","digest":"sha256:2524f9e1f98fe2d3dac38ab4e2618f959371a9e19c58591725fa457cace95a85","size":141}]}'
  blobs:
    - - sha256:4e92006280ef6d4899aa4c2b5a6af309a9baf67f3c08c0cbea14aa0ed13585e4
      - eyJhcmNoaXRlY3R1cmUiOiJhbWQ2NCIsIm9zIjoibGludXgiLCJjb25maWciOnsiRW52IjpbIlBBVEg9L3Vzci9sb2NhbC9iaW46L3Vzci9iaW46L2JpbiIsIkNBVEFMT0dfVkVSU0lPTj1sb3N0IiwiQ0FUQUxPR19CRUhBVklPVVI9b2siXX0sInJvb3RmcyI6eyJ0eXBlIjoibGF5ZXJzIiwiZGlmZl9pZHMiOlsic2hhMjU2OjBkNmU0N2FjOThhNWVhMmY1ZTk0YTVhYWY3YmNhYjkwYmQ5ZDFkNjczYjc0ZDI0NzY4YmM5Y2RhYzE3Yzg1MzUiXX19
    - - sha256:2524f9e1f98fe2d3dac38ab4e2618f959371a9e19c58591725fa457cace95a85
      - H4sIAAAAAAAEA+2RSwqAMAwFcxQvID4/0fOUUkQQCzZ6fvGLuFYRTDdpEkjCjBOb0MMPACpmmiOAazzXtn/JGSjih+9axg9BTE/AG7s+uMOJTawR0/o6Hl0fGt/dfuUstSyKq/c9B3D0Vv9pynlG0StOfu6/9UFuF64DlYASUAJK4PMEJuh7PsgACgAA
- name: partial
  mediaType: application/vnd.oci.image.index.v1+json
  digest: sha256:d9050b8fea2539cae347392d8adca72e7dddb4d13b4725260b817a7555f8e1b1
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.index.v1+json","manifests":[{"mediaType":"application/vnd.oci.image.manifest.v1+json","digest":"sha256:c95a5ced0bb4eaa4f9825b1ea7880215d13ca958ef19c3d9ffe11d122009576f","size":401,"platform":{"architecture":"amd64","os":"linux"}},{"mediaType":"application/vnd.oci.image.manifest.v1+json","digest":"sha256:2a5d01961a8ff2c7662588eafe3602d67f4db69d86ad1357cdbcf9480134b038","size":401,"platform":{"architecture":"arm64","os":"linux"}}]}'
  blobs: []
- name: rebuilt
  mediaType: application/vnd.oci.image.manifest.v1+json
  digest: sha256:a73fcfd0cbb3f267594df1864b753a1237ea20a84ca6ce54148e38f944738545
  manifest: '{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json","config":{"mediaType":"application/vnd.oci.image.config.v1+json","digest":"sha256:4e92006280ef6d4899aa4c2b5a6af309a9baf67f3c08c0cbea14aa0ed13585e4","size":252},"layers":[{"mediaType":"application/vnd.oci.image.layer.v1.tar+gzip","digest":"sha256:2524f9e1f98fe2d3dac38ab4e2618f959371a9e19c58591725fa457cace95a85","size":141}],"annotations":{"n":"0"}}'
  blobs:
    - - sha256:4e92006280ef6d4899aa4c2b5a6af309a9baf67f3c08c0cbea14aa0ed13585e4
      - eyJhcmNoaXRlY3R1cmUiOiJhbWQ2NCIsIm9zIjoibGludXgiLCJjb25maWciOnsiRW52IjpbIlBBVEg9L3Vzci9sb2NhbC9iaW46L3Vzci9iaW46L2JpbiIsIkNBVEFMT0dfVkVSU0lPTj1sb3N0IiwiQ0FUQUxPR19CRUhBVklPVVI9b2siXX0sInJvb3RmcyI6eyJ0eXBlIjoibGF5ZXJzIiwiZGlmZl9pZHMiOlsic2hhMjU2OjBkNmU0N2FjOThhNWVhMmY1ZTk0YTVhYWY3YmNhYjkwYmQ5ZDFkNjczYjc0ZDI0NzY4YmM5Y2RhYzE3Yzg1MzUiXX19
    - - sha256:2524f9e1f98fe2d3dac38ab4e2618f959371a9e19c58591725fa457cace95a85
      - H4sIAAAAAAAEA+2RSwqAMAwFcxQvID4/0fOUUkQQCzZ6fvGLuFYRTDdpEkjCjBOb0MMPACpmmiOAazzXtn/JGSjih+9axg9BTE/AG7s+uMOJTawR0/o6Hl0fGt/dfuUstSyKq/c9B3D0Vv9pynlG0StOfu6/9UFuF64DlYASUAJK4PMEJuh7PsgACgAA
