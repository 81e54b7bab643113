{{- if include "spansieve.hasGateway" . }}
{{- if and (.Values.config.access | default dict).cert_file (not .Values.gateway.config) }}
{{- fail "config.access switches TLS on, so the gateway needs TLS settings too: put them in gateway.config" }}
{{- end }}
{{- $name := include "spansieve.name" . }}
{{- $resolver := dict "dns" (dict "hostname" (printf "%s-replicas.%s.svc" $name .Release.Namespace) "port" "4317") }}
{{- if not .Values.autoscaling.enabled }}
{{- $replicas := list }}
{{- range until (int .Values.replicas) }}
{{- $replicas = append $replicas (printf "%s-%d.%s.svc:4317" $name . $.Release.Namespace) }}
{{- end }}
{{- $resolver = dict "static" (dict "hostnames" $replicas) }}
{{- end }}
{{- $files := dict "gateway.yaml" (.Files.Get "gateway.yaml") "values.yaml" (toYaml .Values.gateway.config) }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "spansieve.suffixedMetadata" (list . "gateway") | nindent 2 }}
data:
  {{- toYaml $files | nindent 2 }}
---
# The gateway handles raw text, so it has no place to write to.
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "spansieve.suffixedMetadata" (list . "gateway") | nindent 2 }}
spec:
  replicas: {{ .Values.gateway.replicas }}
  selector:
    matchLabels:
      {{- include "spansieve.gatewaySelector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "spansieve.gatewaySelector" . | nindent 8 }}
      annotations:
        checksum/config: {{ toYaml $files | sha256sum | quote }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      {{- include "spansieve.pod" (list . "spansieve.gatewaySelector") | nindent 6 }}
      containers:
        - name: collector
          image: {{ .Values.gateway.image | quote }}
          args: [--config=/etc/otelcol/gateway.yaml, --config=/etc/otelcol/values.yaml]
          env:
            - {name: OTELCOL_RESOLVER, value: {{ toJson $resolver | quote }}}
            - {name: OTELCOL_APPS_GRPC, value: "0.0.0.0:4317"}
            - {name: OTELCOL_APPS_HTTP, value: "0.0.0.0:4318"}
            - {name: OTELCOL_TELEMETRY_HOST, value: 0.0.0.0}
          ports:
            - {name: otlp-grpc, containerPort: 4317}
            - {name: otlp-http, containerPort: 4318}
            - {name: metrics, containerPort: 8887}
          readinessProbe:
            tcpSocket: {port: otlp-grpc}
            periodSeconds: 5
          resources:
            {{- toYaml .Values.gateway.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/otelcol, readOnly: true}
            {{- with .Values.gateway.extraVolumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - name: config
          configMap:
            name: {{ $name }}-gateway
        {{- with .Values.gateway.extraVolumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
{{- end }}
