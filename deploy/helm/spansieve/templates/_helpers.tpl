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
