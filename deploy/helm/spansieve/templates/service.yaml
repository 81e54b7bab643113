# The Service is headless so that the Collector can route by trace id. A virtual IP would split traces.
apiVersion: v1
kind: Service
metadata:
  {{- include "spansieve.metadata" . | nindent 2 }}
spec:
  clusterIP: None
  selector:
    {{- include "spansieve.selector" . | nindent 4 }}
  ports:
    - {name: otlp-grpc, port: 4317, targetPort: otlp-grpc, appProtocol: grpc}
    - {name: otlp-http, port: 4318, targetPort: otlp-http}
    - {name: admin, port: 9464, targetPort: admin}
