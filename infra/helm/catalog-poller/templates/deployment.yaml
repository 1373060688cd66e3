{{- /* The pod of infra/kubernetes/deployment.yaml, whose comments give the reasons. */ -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "catalog-poller.metadata" (list .) | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      {{- include "catalog-poller.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "catalog-poller.labels" . | nindent 8 }}
      annotations:
        checksum/config: {{ print (include "catalog-poller.config" .) .Values.extraCa (toJson .Values.configFiles) | sha256sum | quote }}
    spec:
      serviceAccountName: {{ include "catalog-poller.name" . }}
      enableServiceLinks: false
      {{- range $key, $value := pick .Values "nodeSelector" "tolerations" "affinity" "hostAliases" }}
      {{- if $value }}
      {{ $key }}: {{- toYaml $value | nindent 8 }}
      {{- end }}
      {{- end }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: catalog-poller
          image: {{ include "catalog-poller.image" . | quote }}
          args:
            - serve
            - --hooks-host=0.0.0.0
            - --hooks-port=8081
            - --metrics-host=0.0.0.0
            - --metrics-port=9090
          env:
            - { name: CATALOG_POLLER_CONFIG, value: /etc/catalog-poller/config.yaml }
            {{- with .Values.hooks.secret }}
            - name: CATALOG_POLLER_WEBHOOK_SECRET
              valueFrom:
                secretKeyRef: { name: {{ quote . }}, key: webhook-secret }
            {{- end }}
            {{- with .Values.notifications.secret }}
            - name: CATALOG_POLLER_NOTIFY_URL
              valueFrom:
                secretKeyRef: { name: {{ quote . }}, key: notify-url }
            {{- end }}
            {{- if .Values.extraCa }}
            - { name: NODE_EXTRA_CA_CERTS, value: /etc/catalog-poller/ca-bundle.crt }
            {{- end }}
            {{- with .Values.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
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
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: config, mountPath: /etc/catalog-poller, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            {{- if .Values.kubeconfigs.secret }}
            - { name: kubeconfigs, mountPath: /etc/catalog-poller/kubeconfigs, readOnly: true }
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: { sizeLimit: 4608Mi }
        - name: config
          configMap:
            name: {{ include "catalog-poller.name" . }}
        {{- with .Values.kubeconfigs.secret }}
        - name: kubeconfigs
          secret:
            secretName: {{ quote . }}
        {{- end }}
