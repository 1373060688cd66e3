# Apply once for each namespace whose catalogs may be rolled: kubectl apply -n NAMESPACE -f roll-binding.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: catalog-poller-roll
roleRef: { kind: ClusterRole, name: catalog-poller-roll, apiGroup: rbac.authorization.k8s.io }
subjects:
  - { kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller }
  # For an EKS access entry.
  - { kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io }
