# Builds the harness's images from programs on this machine, since nothing can be pulled from outside.

# push_image NAME ROOT-DIRECTORY ENTRYPOINT
push_image() {
  local image=$registry_host:5000/harness/$1:latest layer=$dir/$1-layer.tar.gz
  tar --create --directory "$2" --owner=0 --group=0 . | gzip --fast >"$layer"
  crane append --oci-empty-base --new_layer "$layer" --new_tag "$image"
  crane mutate "$image" --set-platform "linux/$(dpkg --print-architecture)" --entrypoint "$3" --env PATH=/bin
}

push_images() {
  local root=$dir/image-root node library applet
  mkdir -p "$root/bin"
  cp /bin/busybox "$root/bin/"
  for applet in cp mkdir sh sleep; do ln -s busybox "$root/bin/$applet"; done
  push_image pause "$root" /bin/sleep,2147483647

  # The opm image's only layer is also the base of every catalog image, so the node unpacks it once.
  node=$(node --print process.execPath)
  cp "$node" "$root/bin/node"
  for library in $(ldd "$node" | grep -o '/[^ ]*'); do
    install -D "$library" "$root/lib/${library##*/}"
    # The loader is looked for by its full path. It finds the others in /lib.
    [[ $library != */ld-* ]] || install -D "$library" "$root$library"
  done
  install "$here"/images/{opm,copy-content} "$root/bin/"
  cp "$here/images/catalog-server.cjs" "$root/"
  push_image opm "$root" /bin/opm
  rm -rf "$root"
} &>"$dir/logs/images.log"
