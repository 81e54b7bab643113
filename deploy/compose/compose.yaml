# The whole stack on one machine, fed by the demo agent:
#
#   docker compose -f deploy/compose/compose.yaml up --build
#
# Grafana is at localhost:3000, Jaeger at :16686 and Prometheus at :9090. Your own apps can send to :4317 and :4318.
# Nothing asks for a password, so every port is published on loopback only.
# If you export SPANSIEVE_ACCESS__TOKEN, spansieve requires that token, and the Collector and Prometheus send it.
name: spansieve

x-spansieve-image: &spansieve-image
  build: {context: ../.., dockerfile: deploy/Dockerfile}
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  demo:
    <<: *spansieve-image
    entrypoint: [python, -m, spansieve.demo.agent, --forever]
    environment:
      OTEL_EXPORTER_OTLP_ENDPOINT: http://collector:4318
    healthcheck: {disable: true}
    depends_on:
      collector: {condition: service_started}
      spansieve: {condition: service_healthy}

  collector:
    image: otel/opentelemetry-collector-contrib:0.166.0
    command: [--config=/etc/otelcol/config.yaml, --config=/etc/otelcol/compose.yaml]
    environment:
      OTELCOL_APPS_GRPC: 0.0.0.0:4317
      OTELCOL_APPS_HTTP: 0.0.0.0:4318
      OTELCOL_TO_SPANSIEVE: spansieve:4317
      OTELCOL_TOKEN: ${SPANSIEVE_ACCESS__TOKEN:-none}
      OTELCOL_FROM_SPANSIEVE: 0.0.0.0:6317
      OTELCOL_JAEGER: jaeger:4317
      OTELCOL_TEMPO: tempo:4317
      OTELCOL_METRICS_URL: http://prometheus:9090/api/v1/otlp
      OTELCOL_QUEUE_DIR: /var/lib/otelcol
      OTELCOL_TELEMETRY_HOST: 0.0.0.0
    ports: ["127.0.0.1:4317:4317", "127.0.0.1:4318:4318"]
    volumes:
      - ../../otel-collector-config.yaml:/etc/otelcol/config.yaml:ro
      - ./collector.yaml:/etc/otelcol/compose.yaml:ro
      - collector:/var/lib/otelcol
    depends_on:
      volume-owner: {condition: service_completed_successfully}

  spansieve:
    <<: *spansieve-image
    environment:
      SPANSIEVE_EXPORT: grpc://collector:6317
      SPANSIEVE_ACCESS__TOKEN:
      SPANSIEVE_LIMITS__DRAIN_SECONDS: 25 # all but 5 s of stop_grace_period
    # The key is made on first start. It has a volume of its own, so that a copy of the data does not include it.
    volumes: ["spansieve:/var/lib/spansieve", "spansieve-key:/var/lib/spansieve/config"]
    stop_grace_period: 30s
    restart: unless-stopped

  jaeger:
    image: jaegertracing/jaeger:2.20.0
    command: [--config=/etc/jaeger/config.yaml]
    ports: ["127.0.0.1:16686:16686"]
    volumes:
      - ./jaeger.yaml:/etc/jaeger/config.yaml:ro

  tempo:
    image: grafana/tempo:3.0.3
    command: [-target=all, -config.file=/etc/tempo/config.yaml]
    volumes:
      - ./tempo.yaml:/etc/tempo/config.yaml:ro
      - tempo:/var/tempo

  prometheus:
    image: prom/prometheus:v3.13.2
    command:
      - --config.file=/etc/prometheus/prometheus.yaml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=15d
      - --enable-feature=exemplar-storage
      - --web.enable-otlp-receiver
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ../prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    configs: [{source: token, target: /run/spansieve-token}]

  grafana:
    image: grafana/grafana:13.0.10
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      # Lets anyone open a trace in Explore. Grafana has deprecated this; if it fails, sign in as admin / admin.
      GF_AUTH_ANONYMOUS_ORG_ROLE: Editor
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana-datasources.yaml:/etc/grafana/provisioning/datasources/spansieve.yaml:ro
      - ./grafana-dashboards.yaml:/etc/grafana/provisioning/dashboards/spansieve.yaml:ro
      - ../grafana:/etc/grafana/dashboards:ro

  # A new volume belongs to root, and the Collector runs as 10001.
  volume-owner:
    image: busybox:1.37.0
    command: [chown, "10001:10001", /collector]
    volumes: [collector:/collector]

configs:
  token: {content: "${SPANSIEVE_ACCESS__TOKEN:-none}"}

volumes:
  collector:
  spansieve:
  spansieve-key:
  tempo:
  prometheus:
