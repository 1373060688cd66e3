# A lasting token for the service account, for a poller outside a cluster that is not EKS. Delete it to revoke it.
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  name: catalog-poller-token
  namespace: catalog-poller
  annotations:
    kubernetes.io/service-account.name: catalog-poller
