# This Jaeger keeps the newest traces in memory. Its disk store, Badger, refuses a span with a value over 65,000 bytes.
# If you switch to Badger, set `max_value_bytes: 60000` on spansieve's destination.
extensions:
  jaeger_storage:
    backends:
      newest:
        memory: {max_traces: 20000}
  jaeger_query:
    storage: {traces: newest}

receivers:
  otlp:
    protocols:
      grpc: {endpoint: "0.0.0.0:4317"}
      http: {endpoint: "0.0.0.0:4318"}

exporters:
  jaeger_storage_exporter: {trace_storage: newest}

service:
  extensions: [jaeger_storage, jaeger_query]
  pipelines:
    traces: {receivers: [otlp], exporters: [jaeger_storage_exporter]}
  telemetry:
    metrics: {level: none}
