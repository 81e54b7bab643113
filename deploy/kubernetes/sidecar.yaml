# spansieve as a native sidecar (Kubernetes 1.29 or later): raw text never leaves the pod.
#
#   kubectl create secret generic spansieve --from-literal=key="$(openssl rand -hex 32)"
#   kubectl apply -f deploy/kubernetes/sidecar.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: spansieve-sidecar
data:
  config.yaml: |
    export:
      - {to: "grpc://jaeger:4317", signals: [traces], queue_mb: 512}
    limits: {drain_seconds: 25}
---
# A StatefulSet gives each pod a volume that outlives it, so the next pod delivers what this one could not.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: agent
spec:
  serviceName: agent
  replicas: 1
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: agent}
  template:
    metadata:
      labels: {app.kubernetes.io/name: agent}
      # If you set an access token, the scrape job that reads these annotations must send it.
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      # The app stops first, and has the usual 30 s. spansieve then needs its drain_seconds, and 5 s to exit.
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        - name: spansieve
          image: spansieve:0.2.0
          restartPolicy: Always
          args: [serve, --grpc, "127.0.0.1:4317", --http, "127.0.0.1:4318", --admin, "0.0.0.0:9464"]
          env:
            - {name: SPANSIEVE_CONFIG, value: /etc/spansieve/config/config.yaml}
            - {name: SPANSIEVE_KEY_FILE, value: /etc/spansieve/secret/key}
          ports:
            - {name: admin, containerPort: 9464}
          # The app starts once spansieve is ready. There is no readiness probe, since a problem with telemetry
          # should not take the app out of service.
          startupProbe:
            httpGet: {path: /readyz, port: admin}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: admin}
            timeoutSeconds: 5
            failureThreshold: 6
          resources: # see "Sizing" in docs/benchmarks.md
            requests: {cpu: 250m, memory: 768Mi}
            limits: {memory: 1536Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/spansieve/config, readOnly: true}
            - {name: secret, mountPath: /etc/spansieve/secret, readOnly: true}
            - {name: data, mountPath: /var/lib/spansieve}
            - {name: tmp, mountPath: /tmp}
      containers:
        - name: app # the demo agent; put your own here
          image: spansieve:0.2.0
          command: [python, -m, spansieve.demo.agent, --forever]
          env:
            - {name: OTEL_EXPORTER_OTLP_ENDPOINT, value: "http://127.0.0.1:4318"}
            - {name: OTEL_EXPORTER_OTLP_PROTOCOL, value: http/protobuf}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
      volumes:
        - name: config
          configMap: {name: spansieve-sidecar}
        - name: secret
          secret: {secretName: spansieve, defaultMode: 0440}
        - name: tmp
          emptyDir: {medium: Memory, sizeLimit: 16Mi}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 2Gi}
