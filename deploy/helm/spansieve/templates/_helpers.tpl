{{/* The name is cut to 52 characters, since Kubernetes puts a StatefulSet's name and a hash into one label. */}}
{{- define "spansieve.name" -}}
{{- $name := ternary .Release.Name (printf "%s-spansieve" .Release.Name) (contains "spansieve" .Release.Name) -}}
{{- $name | trunc 52 | trimSuffix "-" -}}
{{- end -}}

{{- define "spansieve.selector" -}}
app.kubernetes.io/name: spansieve
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "spansieve.metadata" -}}
name: {{ include "spansieve.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "spansieve.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}

{{/* The metadata of an object whose name has a suffix. It takes a list of the root context and the suffix. */}}
{{- define "spansieve.suffixedMetadata" -}}
{{- $metadata := include "spansieve.metadata" (first .) | fromYaml -}}
{{- set $metadata "name" (printf "%s-%v" $metadata.name (last .)) | toYaml -}}
{{- end -}}

{{/* Not empty if there can be several replicas. No value switches the gateway off, since results would be wrong. */}}
{{- define "spansieve.hasGateway" -}}
{{- if or .Values.autoscaling.enabled (gt (int .Values.replicas) 1) }}true{{ end -}}
{{- end -}}

{{- define "spansieve.gatewaySelector" -}}
app.kubernetes.io/name: spansieve-gateway
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{/* spansieve's configuration: the user's, with the settings that follow from the chart's other values. */}}
{{- define "spansieve.config" -}}
{{- $config := deepCopy .Values.config -}}
{{- $grace := int .Values.terminationGracePeriodSeconds -}}
{{- $limits := merge ($config.limits | default dict) (dict "drain_seconds" (max 1 (sub $grace 5))) -}}
{{- if ge (float64 $limits.drain_seconds) (float64 $grace) -}}
{{- fail "terminationGracePeriodSeconds must be longer than config.limits.drain_seconds, or pods are killed while they drain" -}}
{{- end -}}
{{- $_ := set $config "limits" $limits -}}
{{- if include "spansieve.hasGateway" . -}}
{{- /* A replica that restarts holds back the others' spans too, and their traces must outwait it. */ -}}
{{- $_ := set $config "spool" (merge ($config.spool | default dict) (dict "hold_seconds" 300)) -}}
{{- $_ := set $config "mask" (merge ($config.mask | default dict) (dict "drop_keys" list)) -}}
{{- /* A policy's own list replaces the top level's. */ -}}
{{- range $policy := prepend ($config.policies | default list) $config -}}
{{- if hasKey ($policy.mask | default dict) "drop_keys" -}}
{{- $_ := set $policy.mask "drop_keys" (append ($policy.mask.drop_keys | default list) "spansieve_route") -}}
{{- end -}}
{{- end -}}
{{- end -}}
{{- toYaml $config -}}
{{- end -}}

{{/* What the replicas' pods and the gateway's have in common. It takes a list of the root context and a selector's name. */}}
{{- define "spansieve.pod" -}}
{{- $root := first . -}}
automountServiceAccountToken: false
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" }}
{{- with get $root.Values $field }}
{{ $field }}:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels:
        {{- include (last .) $root | nindent 8 }}
{{- end -}}
