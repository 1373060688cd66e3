apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "catalog-poller.metadata" (list .) | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}

{{- /* Each group of files/rbac.yaml, and the namespaces that get it. "" leaves an object where it is. */}}
{{- $once := list "" }}
{{- $places := dict
  "base" $once
  "state" (include "catalog-poller.stateNamespaces" . | fromJsonArray)
  "roll" (include "catalog-poller.rolledNamespaces" . | fromJsonArray)
  "lock" .Values.namespaces.lock
  "approve" .Values.namespaces.approve
  "approve-all" (and .Values.allNamespaces.approve $once)
  "anyuid" .Values.openshift.anyuid
  "openshift" (and .Values.openshift.enabled $once)
  "roll-v1" (and .Values.clusterCatalogs.roll $once)
  "lock-v1" (and .Values.clusterCatalogs.lock $once)
}}
{{- $name := include "catalog-poller.name" . }}
{{- range $group, $objects := .Files.Get "files/rbac.yaml" | fromYaml }}
{{- range $namespace := get $places $group | default list | uniq }}
{{- range $object := deepCopy $objects }}
  {{- range compact (list .metadata .roleRef) }}
    {{- $_ := set . "name" (regexReplaceAll "^catalog-poller" .name $name) }}
  {{- end }}
  {{- $_ := set .metadata "labels" (include "catalog-poller.labels" $ | fromYaml) }}
  {{- if $namespace }}
    {{- $_ := set .metadata "namespace" $namespace }}
  {{- end }}
  {{- range .subjects }}
    {{- if eq .kind "ServiceAccount" }}
      {{- $_ := mergeOverwrite . (dict "name" $name "namespace" $.Release.Namespace) }}
    {{- end }}
  {{- end }}
---
{{ toYaml $object }}
{{- end }}
{{- end }}
{{- end }}
