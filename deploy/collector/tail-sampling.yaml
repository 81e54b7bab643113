# Keeps every flagged or failed trace and a share of the rest. Sampling happens after spansieve, so its metrics still
# count every trace.
#
#   otelcol-contrib --config otel-collector-config.yaml --config deploy/collector/tail-sampling.yaml

processors:
  tail_sampling:
    # spansieve sends most traces in one piece. This leaves time for the spans that it got late.
    decision_wait: ${env:OTELCOL_DECISION_WAIT:-45s}
    num_traces: 100000
    decision_cache: {sampled_cache_size: 1000000}
    policies:
      # A run can let its user down without a flag or an error status, as when it stops on a request for a tool.
      - name: severe
        type: string_attribute
        string_attribute: {key: spansieve.severity, values: [error]}
      - name: flagged
        type: boolean_attribute
        boolean_attribute: {key: spansieve.flagged, value: true}
      - name: failed
        type: status_code
        status_code: {status_codes: [ERROR]}
      # A long run leaves spansieve in parts, and its flag may come after the decision.
      - name: still-running
        type: boolean_attribute
        boolean_attribute: {key: spansieve.trace.incomplete, value: true}
      - name: share
        type: probabilistic
        probabilistic:
          sampling_percentage: ${env:OTELCOL_KEEP_PERCENT:-10}

# The sampler sends a whole trace at once, which can exceed a gRPC server's limit of 4 MiB.
exporters:
  otlp_grpc/jaeger: &split
    sending_queue:
      batch: {sizer: bytes, min_size: 262144, max_size: 4190000}
  otlp_grpc/tempo: *split

service:
  pipelines:
    traces/masked:
      processors: [tail_sampling]
