{{- if hasKey .Values.config "key" }}
{{- fail "config.key would put the key in a ConfigMap; use existingSecret" }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "spansieve.metadata" . | nindent 2 }}
data:
  config.yaml: |
    {{- include "spansieve.config" . | nindent 4 }}
