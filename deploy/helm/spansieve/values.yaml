# The Secret that holds the key, which all replicas must share. Required.
existingSecret: ""
existingSecretKey: key
# If set, this entry of the same Secret is the access token, which senders and Prometheus must send.
existingSecretTokenKey: ""

# Build deploy/Dockerfile and push it to a registry of your own.
image:
  repository: spansieve
  tag: "" # default: the chart's appVersion
  pullPolicy: IfNotPresent
imagePullSecrets: []

# spansieve's own configuration (docs/settings.md). The image sets the addresses and folders.
config:
  workers: 1
  reload_seconds: 10 # with null, every change restarts the pods instead
  export:
    - grpc://otel-collector:6317

# Use these to supply the tokens, certificates and header values that `config` refers to.
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

# These suit one worker; see "Sizing" in docs/benchmarks.md.
resources:
  requests: {cpu: "1", memory: 1Gi}
  limits: {memory: 2Gi}

# The volume holds each destination's queue and dead letters, and the trace buffer.
persistence:
  size: 5Gi
  storageClass: ""

replicas: 2 # when autoscaling is off
# Each change in the number of replicas splits some of the traces in progress; see docs/deployment.md.
autoscaling:
  enabled: false
  minReplicas: 2
  maxReplicas: 10
  targetCPUUtilization: 70

# With more than one replica, or with autoscaling, this Collector stands in front and keeps each trace on one replica.
gateway:
  image: otel/opentelemetry-collector-contrib:0.166.0
  replicas: 2
  resources:
    requests: {cpu: 250m, memory: 256Mi}
    limits: {memory: 1Gi}
  # Merged over gateway.yaml. Use these three for TLS.
  config: {}
  extraVolumes: []
  extraVolumeMounts: []

podDisruptionBudget:
  enabled: true
  maxUnavailable: 1

# Lists of NetworkPolicy peers. An empty list allows nobody.
networkPolicy:
  enabled: true
  senders:
    - podSelector:
        matchLabels: {app.kubernetes.io/name: opentelemetry-collector}
  scrapers:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  # Must cover every address in config.export, and the judge if there is one.
  destinations:
    - podSelector:
        matchLabels: {app.kubernetes.io/name: opentelemetry-collector}

# Needs the Prometheus Operator.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}

# Unless you set config.limits.drain_seconds, spansieve drains for all but 5 seconds of this.
terminationGracePeriodSeconds: 45
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {} # of the replicas only
