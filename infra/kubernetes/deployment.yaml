apiVersion: apps/v1
kind: Deployment
metadata:
  name: catalog-poller
  namespace: catalog-poller
  labels:
    app.kubernetes.io/name: catalog-poller
spec:
  # More replicas of the same release are safe, and need no leader.
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: catalog-poller
  template:
    metadata:
      labels:
        app.kubernetes.io/name: catalog-poller
    spec:
      serviceAccountName: catalog-poller
      # A Service's variables would share the CATALOG_POLLER_ prefix with our settings.
      enableServiceLinks: false
      nodeSelector:
        kubernetes.io/os: linux
      # No runAsUser or fsGroup: OpenShift assigns them, and elsewhere the image's user applies.
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: catalog-poller
          # Build the Dockerfile, and name your image in an overlay. This name can't be pulled from anywhere.
          image: registry.invalid/catalog-poller
          # The page stays on the pod's loopback, port 8080, where kubectl port-forward reaches it.
          args:
            - serve
            - --hooks-host=0.0.0.0
            - --hooks-port=8081
            - --metrics-host=0.0.0.0
            - --metrics-port=9090
          env:
            # Not a flag, so that a command run by kubectl exec has the daemon's config.
            - { name: CATALOG_POLLER_CONFIG, value: /etc/catalog-poller/config.yaml }
            - name: CATALOG_POLLER_WEBHOOK_SECRET
              valueFrom:
                secretKeyRef: { name: catalog-poller, key: webhook-secret, optional: true }
            - name: CATALOG_POLLER_NOTIFY_URL
              valueFrom:
                secretKeyRef: { name: catalog-poller, key: notify-url, optional: true }
          ports:
            - { name: hooks, containerPort: 8081 }
            - { name: metrics, containerPort: 9090 }
          readinessProbe:
            httpGet: { path: /readyz, port: metrics }
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: { path: /healthz, port: metrics }
            periodSeconds: 20
            timeoutSeconds: 5
          resources:
            requests: { cpu: 20m, memory: 128Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: config, mountPath: /etc/catalog-poller, readOnly: true }
            - { name: tmp, mountPath: /tmp }
      volumes:
        # A gate copies SQLite catalogs here. This is room for two of the largest size.
        - name: tmp
          emptyDir: { sizeLimit: 4608Mi }
        - name: config
          configMap:
            name: catalog-poller-config
