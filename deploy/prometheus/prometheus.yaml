# This file is for the Compose stack. Elsewhere, use only alerts.yaml and keep "spansieve" in the scrape job's name.
global:
  scrape_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: spansieve
    # The access token. A sidecar that has none ignores the header.
    authorization: {credentials_file: /run/spansieve-token}
    static_configs:
      - targets: [spansieve:9464]
  - job_name: collector
    static_configs:
      - targets: [collector:8887]
  - job_name: tempo
    static_configs:
      - targets: [tempo:3200]
