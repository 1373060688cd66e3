# The rights alone, which is all that a cluster needs when the poller runs elsewhere, such as on Lambda.
# Nothing here can roll a catalog until ../roll-binding.yaml is applied in its namespace, nor change
# a spec until ../lock-binding.yaml is. Approvals, ClusterCatalogs and OpenShift's anyuid SCC have bindings of their own.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - account.yaml
  - anyuid.yaml
  - approve.yaml
  - lock.yaml
  - observe.yaml
  - roll.yaml
  - state.yaml
  - v1.yaml
