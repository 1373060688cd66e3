# Apply in each namespace whose InstallPlans the poller may approve: kubectl apply -n NAMESPACE -f approve-binding.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: catalog-poller-approve
roleRef: { kind: ClusterRole, name: catalog-poller-approve, apiGroup: rbac.authorization.k8s.io }
subjects:
  - { kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller }
  # For an EKS access entry.
  - { kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io }
