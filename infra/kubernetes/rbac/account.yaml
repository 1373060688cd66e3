apiVersion: v1
kind: Namespace
metadata:
  name: catalog-poller
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: catalog-poller
  namespace: catalog-poller
