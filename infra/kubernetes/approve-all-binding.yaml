# Lets the poller approve InstallPlans in every namespace. To choose the namespaces, use approve-binding.yaml instead.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: catalog-poller-approve
roleRef: { kind: ClusterRole, name: catalog-poller-approve, apiGroup: rbac.authorization.k8s.io }
subjects:
  - { kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller }
  # For an EKS access entry.
  - { kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io }
