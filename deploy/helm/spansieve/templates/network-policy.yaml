{{- define "spansieve.networkPolicy" -}}
podSelector:
  matchLabels:
    {{- .selector | nindent 4 }}
policyTypes: [Ingress, Egress]
{{- /* A rule without peers would allow everyone, so it is left out. */}}
{{- if or .senders .scrapers }}
ingress:
  {{- with .senders }}
  - ports: [{port: 4317}, {port: 4318}]
    from:
      {{- toYaml . | nindent 6 }}
  {{- end }}
  {{- with .scrapers }}
  - ports: [{port: {{ $.metricsPort }}}]
    from:
      {{- toYaml . | nindent 6 }}
  {{- end }}
{{- end }}
egress:
  - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
  {{- with .destinations }}
  - to:
      {{- toYaml . | nindent 6 }}
  {{- end }}
{{- end -}}

{{- if .Values.networkPolicy.enabled }}
{{- $replicas := mergeOverwrite (deepCopy .Values.networkPolicy) (dict "selector" (include "spansieve.selector" .) "metricsPort" 9464) }}
{{- if include "spansieve.hasGateway" . }}
{{- $gateway := mergeOverwrite (deepCopy .Values.networkPolicy) (dict "selector" (include "spansieve.gatewaySelector" .) "metricsPort" 8887) }}
{{- /* Senders reach only the gateway, and the gateway only the replicas. */}}
{{- $_ := set $gateway "destinations" (list (dict "podSelector" (dict "matchLabels" (fromYaml $replicas.selector)))) }}
{{- $_ := set $replicas "senders" (list (dict "podSelector" (dict "matchLabels" (fromYaml $gateway.selector)))) }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "spansieve.suffixedMetadata" (list . "gateway") | nindent 2 }}
spec:
  {{- include "spansieve.networkPolicy" $gateway | nindent 2 }}
---
{{- end }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "spansieve.metadata" . | nindent 2 }}
spec:
  {{- include "spansieve.networkPolicy" $replicas | nindent 2 }}
{{- end }}
