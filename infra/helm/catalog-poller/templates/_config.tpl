{{/* Not empty if this entry of the config's clusters is the cluster that the pod runs in. */}}
{{- define "catalog-poller.isOwnCluster" -}}
{{- if not (or .kubeconfig .context .secret .eks) }}true{{ end -}}
{{- end }}

{{/* Where this cluster's state is kept, as a JSON list. */}}
{{- define "catalog-poller.stateNamespaces" -}}
{{- $found := list -}}
{{- range .Values.config.clusters -}}
  {{- if include "catalog-poller.isOwnCluster" . -}}
    {{- $found = append $found (.stateNamespace | default $.Release.Namespace) -}}
  {{- end -}}
{{- end -}}
{{- $found | uniq | default (list .Release.Namespace) | toJson -}}
{{- end }}

{{/* The config file. A cluster's mode is only a ceiling, so rollNamespaces keeps rolls to where the rights are. */}}
{{- define "catalog-poller.config" -}}
{{- $config := deepCopy .Values.config -}}
{{- $rolled := include "catalog-poller.rolledNamespaces" . | fromJsonArray -}}
{{- range $cluster := $config.clusters -}}
  {{- if include "catalog-poller.isOwnCluster" $cluster -}}
    {{- $_ := merge $cluster (dict "name" "in-cluster" "stateNamespace" $.Release.Namespace) -}}
    {{- if hasKey $cluster "mode" -}}
    {{- else if or $rolled $.Values.clusterCatalogs.roll $.Values.clusterCatalogs.lock $.Values.namespaces.approve $.Values.allNamespaces.approve -}}
      {{- $_ := merge $cluster (dict "mode" "roll") -}}
      {{- $_ := set $cluster "rollNamespaces" ($cluster.rollNamespaces | default $rolled) -}}
    {{- else -}}
      {{- $_ := set $cluster "mode" "observe" -}}
    {{- end -}}
  {{- else if and (hasPrefix "kubeconfigs/" (toString $cluster.kubeconfig)) (not $.Values.kubeconfigs.secret) -}}
    {{- fail (printf "The config names %s. Set kubeconfigs.secret to the Secret that holds it." $cluster.kubeconfig) -}}
  {{- end -}}
{{- end -}}
{{- toYaml $config -}}
{{- end }}
