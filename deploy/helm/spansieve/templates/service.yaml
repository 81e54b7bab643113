{{- $hasGateway := include "spansieve.hasGateway" . }}
# Senders use this Service. With several replicas it leads to the gateway, since it would split traces between them.
apiVersion: v1
kind: Service
metadata:
  {{- include "spansieve.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include (ternary "spansieve.selector" "spansieve.gatewaySelector" (empty $hasGateway)) . | nindent 4 }}
  ports:
    - {name: otlp-grpc, port: 4317, targetPort: otlp-grpc, appProtocol: grpc}
    - {name: otlp-http, port: 4318, targetPort: otlp-http}
    {{- if $hasGateway }}
    - {name: gateway-metrics, port: 8887, targetPort: metrics}
    {{- end }}
---
# This lists the replicas for Prometheus, and for the gateway if there is an autoscaler. A replica that is not ready
# stays listed, or its traces would move to another.
apiVersion: v1
kind: Service
metadata:
  {{- include "spansieve.suffixedMetadata" (list . "replicas") | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{- include "spansieve.selector" . | nindent 4 }}
  ports:
    - {name: admin, port: 9464, targetPort: admin}
{{- if and $hasGateway (not .Values.autoscaling.enabled) }}
{{- range until (int .Values.replicas) }}
---
# This address outlives the pod, so the gateway's hash ring is the same after a restart.
apiVersion: v1
kind: Service
metadata:
  {{- include "spansieve.suffixedMetadata" (list $ .) | nindent 2 }}
spec:
  selector:
    statefulset.kubernetes.io/pod-name: {{ include "spansieve.name" $ }}-{{ . }}
  ports:
    - {name: otlp-grpc, port: 4317, targetPort: otlp-grpc, appProtocol: grpc}
{{- end }}
{{- end }}
