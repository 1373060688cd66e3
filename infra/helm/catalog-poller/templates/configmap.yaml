apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "catalog-poller.metadata" (list .) | nindent 2 }}
data:
  config.yaml: |
    {{- include "catalog-poller.config" . | nindent 4 }}
  {{- with .Values.extraCa }}
  {{- if contains "PRIVATE KEY" . }}
    {{- fail "extraCa holds a private key, and would go into a ConfigMap. Give only the certificates." }}
  {{- else if not (contains "-----BEGIN CERTIFICATE-----" .) }}
    {{- fail "extraCa holds no PEM certificate. Pass a file with --set-file extraCa=FILE. The x509 command of openssl converts other formats to PEM." }}
  {{- end }}
  ca-bundle.crt: {{ toJson . }}
  {{- end }}
  {{- range $name, $text := .Values.configFiles }}
  {{- if contains "PRIVATE KEY" $text }}
    {{- fail (printf "configFiles has a private key in %s, which would go into a ConfigMap. Give the public key." $name) }}
  {{- end }}
  {{ quote $name }}: {{ toJson $text }}
  {{- end }}
