# A Collector that stands in front of several replicas, and sends all spans and logs of a trace to the same one.
# The chart runs this file as it is. Elsewhere, give every replica `mask.drop_keys: [spansieve_route]`, and run:
#
#   OTELCOL_RESOLVER='{static: {hostnames: ["one:4317", "two:4317"]}}' otelcol-contrib --config gateway.yaml

extensions:
  # The replicas check each sender's own token, so the gateway holds no secret and lets nobody else in.
  headers_setter:
    headers:
      - {action: upsert, key: authorization, from_context: authorization, default_value: none}

receivers:
  otlp:
    protocols:
      grpc:
        endpoint: ${env:OTELCOL_APPS_GRPC:-127.0.0.1:4317}
        max_recv_msg_size_mib: 64
        include_metadata: true
      http:
        endpoint: ${env:OTELCOL_APPS_HTTP:-127.0.0.1:4318}
        max_request_body_size: 67108864
        include_metadata: true

processors:
  memory_limiter:
    check_interval: 1s
    limit_percentage: 75
    spike_limit_percentage: 20

  # `routing_key: traceID` hashes the bytes of a span's id but the hex digits of a log's, which sends them to different
  # replicas. So both get the same attribute to be routed by. A later statement overrides an earlier one.
  #
  # A coding agent's session is assembled as one, and some of its logs have no trace id, so all its records follow its
  # resource. Only some attributes count, since Codex has `host.name` on its logs and not on its spans. Claude Code names
  # the session on every record. Nothing on a span says that such logs exist, so the agents are known by their scopes.
  transform/route:
    error_mode: silent # an error could quote raw text
    trace_statements:
      - set(span.attributes["spansieve_route"], span.trace_id.string)
      - >-
        set(span.attributes["spansieve_route"], Concat([resource.attributes["service.name"],
        resource.attributes["service.instance.id"], resource.attributes["session.id"]], " "))
        where IsMatch(scope.name, "(?i)^(com.anthropic.claude_code|codex|gemini-cli)")
      - >-
        set(span.attributes["spansieve_route"], span.attributes["session.id"])
        where HasPrefix(scope.name, "com.anthropic.claude_code") and span.attributes["session.id"] != nil
    log_statements:
      - set(log.attributes["spansieve_route"], log.trace_id.string)
      - >-
        set(log.attributes["spansieve_route"], Concat([resource.attributes["service.name"],
        resource.attributes["service.instance.id"], resource.attributes["session.id"]], " "))
        where IsMatch(scope.name, "(?i)^(com.anthropic.claude_code|codex|gemini-cli)")
        or log.trace_id == TraceID(0x00000000000000000000000000000000)
      - >-
        set(log.attributes["spansieve_route"], log.attributes["session.id"])
        where HasPrefix(scope.name, "com.anthropic.claude_code") and log.attributes["session.id"] != nil

exporters:
  load_balancing:
    routing_key: attributes
    routing_attributes: [spansieve_route]
    <<: &replicas
      resolver: ${env:OTELCOL_RESOLVER}
      # There is no queue. One on disk would store raw text, and one in memory would lose what it has acknowledged.
      # A sender gets its answer once every replica has written its part to its spool.
      sending_queue: {enabled: false}
      protocol:
        otlp:
          sending_queue: {enabled: false}
          # A part waits for its own replica, since another would see half a trace. The parts of a request are sent
          # in turn, so the wait must end well within `spool.grace_seconds`. The sender is then told to retry.
          retry_on_failure: {initial_interval: 250ms, max_interval: 1s, max_elapsed_time: 5s}
          timeout: 90s
          tls: {insecure: true}
          compression: none
          auth: {authenticator: headers_setter}
  # One replica for each resource keeps the points of a series in order.
  load_balancing/metrics:
    routing_key: resource
    <<: *replicas

service:
  extensions: [headers_setter]
  pipelines:
    traces: {receivers: [otlp], processors: [memory_limiter, transform/route], exporters: [load_balancing]}
    logs: {receivers: [otlp], processors: [memory_limiter, transform/route], exporters: [load_balancing]}
    metrics: {receivers: [otlp], processors: [memory_limiter], exporters: [load_balancing/metrics]}
  telemetry:
    metrics:
      readers:
        - pull:
            exporter:
              prometheus:
                host: ${env:OTELCOL_TELEMETRY_HOST:-127.0.0.1}
                port: ${env:OTELCOL_TELEMETRY_PORT:-8887}
