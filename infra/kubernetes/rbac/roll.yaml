# All that a roll needs in one namespace. Bind it only with ../roll-binding.yaml, never cluster-wide:
# who can create pods in a namespace can use its Secrets and its service accounts.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: catalog-poller-roll
rules:
  - apiGroups: [operators.coreos.com]
    resources: [catalogsources]
    verbs: [get, list]
  # For the olm strategy.
  - apiGroups: [operators.coreos.com]
    resources: [catalogsources/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, create, patch, delete]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list]
  # The catalogs' pull secrets.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
