{{- if .Values.serviceMonitor.enabled }}
{{- $access := .Values.config.access | default dict }}
{{- $hasToken := or $access.token $access.token_file (contains "SPANSIEVE_ACCESS__TOKEN" (toJson .Values.extraEnv)) }}
{{- if and $hasToken (not .Values.existingSecretTokenKey) }}
{{- fail "Prometheus needs the access token to scrape: put it in existingSecret, and name it in existingSecretTokenKey" }}
{{- end }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "spansieve.metadata" . | nindent 2 }}
    {{- with .Values.serviceMonitor.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "spansieve.selector" . | nindent 6 }}
  endpoints:
    - port: admin
      interval: {{ .Values.serviceMonitor.interval }}
      {{- with .Values.existingSecretTokenKey }}
      authorization:
        credentials:
          name: {{ $.Values.existingSecret | quote }}
          key: {{ . | quote }}
      {{- end }}
    {{- if include "spansieve.hasGateway" . }}
    - port: gateway-metrics
      interval: {{ .Values.serviceMonitor.interval }}
    {{- end }}
{{- end }}
