# Spreads traces, and their logs, over the replicas of the Helm chart by trace id.
#
#   otelcol-contrib --config otel-collector-config.yaml --config deploy/collector/gateway.yaml

exporters:
  load_balancing:
    routing_key: traceID
    resolver:
      dns:
        hostname: ${env:OTELCOL_GATEWAY:-spansieve}
        port: "4317"
    # Queueing and retrying happen here, not per replica, so that a stopped replica's batch goes to another.
    timeout: 90s
    retry_on_failure: {enabled: true, initial_interval: 250ms, max_interval: 500ms, max_elapsed_time: 0}
    sending_queue: {enabled: true, sizer: bytes, queue_size: 268435456, num_consumers: 32}
    protocol:
      otlp:
        tls: {insecure: true}
        timeout: 90s
        retry_on_failure: {enabled: false}
        sending_queue: {enabled: false}

  # Metrics have no trace id, and any replica can mask them.
  otlp_grpc/spansieve:
    endpoint: dns:///${env:OTELCOL_GATEWAY:-spansieve}:4317

service:
  pipelines:
    traces/raw:
      exporters: [load_balancing]
    logs/raw:
      exporters: [load_balancing]
