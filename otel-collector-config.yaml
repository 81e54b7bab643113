# spansieve as a processing step of a stock OpenTelemetry Collector (contrib, 0.166.0 or later):
#
#   apps -> :4317, :4318 Collector -> :5317 spansieve -> :6317 Collector -> Jaeger, Tempo, logs, metrics
#
#   spansieve serve --grpc 127.0.0.1:5317 --http 127.0.0.1:5318 --export grpc://127.0.0.1:6317
#   otelcol-contrib --config otel-collector-config.yaml
#
# Remove each backend that you do not have, or its queue will fill and block the others.
# Overlays are in deploy/collector; see docs/deployment.md.

extensions:
  file_storage/masked:
    directory: ${env:OTELCOL_QUEUE_DIR:-./otelcol-queue}
    create_directory: true
    fsync: true

receivers:
  otlp/raw:
    protocols:
      grpc:
        endpoint: ${env:OTELCOL_APPS_GRPC:-127.0.0.1:4317}
        max_recv_msg_size_mib: 64
      http:
        endpoint: ${env:OTELCOL_APPS_HTTP:-127.0.0.1:4318}
        max_request_body_size: 67108864
  # Data that arrives here is assumed to be masked, so only spansieve must be able to reach this receiver.
  otlp/masked:
    protocols:
      grpc:
        endpoint: ${env:OTELCOL_FROM_SPANSIEVE:-127.0.0.1:6317}

processors:
  # Only the raw pipelines use this. Refusing masked data would stop spansieve from draining the raw queue.
  memory_limiter:
    check_interval: 1s
    limit_mib: 1536
    spike_limit_mib: 256

  # Prometheus refuses a whole request that has a delta metric, as Claude Code's have.
  delta_to_cumulative: {max_stale: 1h}

  # Loki refuses a record with over 64 KB or 128 attributes, its resource's included, or with a body over 256 KB. The
  # queue below hides that refusal from spansieve, so such a record is cut here, longest values first.
  transform/loki:
    error_mode: ignore
    log_statements:
      - conditions: ["Len(ToKeyValueString(resource.attributes)) > 8000"]
        statements:
          - stringify_all(resource.attributes)
          - truncate_all(resource.attributes, 1000, true, "…")
      - conditions: ["Len(log.attributes) + Len(resource.attributes) > 120"]
        statements:
          - limit(log.attributes, 90, ["event.name"])
      - conditions: ["Len(ToKeyValueString(log.attributes)) > 54000"]
        statements:
          - stringify_all(log.attributes)
          - truncate_all(log.attributes, 44000, true, "…")
          - truncate_all(log.attributes, 20000, true, "…") where Len(ToKeyValueString(log.attributes)) > 54000
          - truncate_all(log.attributes, 4000, true, "…") where Len(ToKeyValueString(log.attributes)) > 54000
          - truncate_all(log.attributes, 300, true, "…") where Len(ToKeyValueString(log.attributes)) > 54000
      - conditions: ["log.body != nil and Len(String(log.body)) > 250000"]
        statements:
          - set(log.cache["body"], String(log.body))
          - truncate_all(log.cache, 250000, true, "…")
          - set(log.body, log.cache["body"])

exporters:
  # Raw data leaves only through this exporter. While spansieve is down, it is queued in memory, never on disk.
  otlp_grpc/spansieve:
    endpoint: ${env:OTELCOL_TO_SPANSIEVE:-127.0.0.1:5317}
    tls: {insecure: true}
    headers: {authorization: "Bearer ${env:OTELCOL_TOKEN:-none}"} # spansieve's access token, if it has one
    timeout: 90s
    # After an outage, send the queued batches together. A root span that overtook its children would lack totals.
    wait_for_ready: true
    retry_on_failure: {initial_interval: 250ms, max_interval: 500ms, max_elapsed_time: 0}
    sending_queue: {sizer: bytes, queue_size: 268435456}

  otlp_grpc/jaeger:
    endpoint: ${env:OTELCOL_JAEGER:-127.0.0.1:7317}
    tls: {insecure: true}
    <<: &kept_until_delivered
      timeout: 30s
      retry_on_failure: {max_elapsed_time: 0}
      sending_queue: &on_disk {storage: file_storage/masked, sizer: bytes, queue_size: 1073741824}
  otlp_grpc/tempo:
    endpoint: ${env:OTELCOL_TEMPO:-127.0.0.1:8317}
    tls: {insecure: true}
    <<: *kept_until_delivered
  # Jaeger and Tempo take traces only. The defaults are the OTLP addresses of Loki and Prometheus.
  otlp_http/logs:
    endpoint: ${env:OTELCOL_LOGS_URL:-http://127.0.0.1:3100/otlp}
    <<: *kept_until_delivered
  otlp_http/metrics:
    endpoint: ${env:OTELCOL_METRICS_URL:-http://127.0.0.1:9090/api/v1/otlp}
    <<: *kept_until_delivered
    sending_queue: {<<: *on_disk, num_consumers: 1} # Prometheus refuses a point that a later one has overtaken

service:
  extensions: [file_storage/masked]
  pipelines:
    traces/raw: {receivers: [otlp/raw], processors: [memory_limiter], exporters: [otlp_grpc/spansieve]}
    logs/raw: {receivers: [otlp/raw], processors: [memory_limiter], exporters: [otlp_grpc/spansieve]}
    metrics/raw: {receivers: [otlp/raw], processors: [memory_limiter], exporters: [otlp_grpc/spansieve]}

    traces/masked: {receivers: [otlp/masked], exporters: [otlp_grpc/jaeger, otlp_grpc/tempo]}
    logs/masked: {receivers: [otlp/masked], processors: [transform/loki], exporters: [otlp_http/logs]}
    metrics/masked: {receivers: [otlp/masked], processors: [delta_to_cumulative], exporters: [otlp_http/metrics]}
  telemetry:
    metrics:
      readers:
        - pull:
            exporter:
              prometheus:
                host: ${env:OTELCOL_TELEMETRY_HOST:-127.0.0.1}
                port: ${env:OTELCOL_TELEMETRY_PORT:-8887} # a Jaeger on the same host uses the default, 8888
