clusters:
  # With no kubeconfig, context, secret or eks, this is the cluster that the pod runs in.
  - name: in-cluster
    mode: observe
