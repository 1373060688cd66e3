# Point an Ingress or a Route at the port named hooks. The status page is on neither port.
apiVersion: v1
kind: Service
metadata:
  name: catalog-poller
  namespace: catalog-poller
  labels:
    app.kubernetes.io/name: catalog-poller
spec:
  selector:
    app.kubernetes.io/name: catalog-poller
  ports:
    - { name: hooks, port: 8081, targetPort: hooks }
    - { name: metrics, port: 9090, targetPort: metrics }
