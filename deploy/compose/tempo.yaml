# Tempo 3 as one process on a local disk, keeping traces for a week.
server:
  http_listen_port: 3200
  # A trace is read in one reply. A trace over this limit (16 MiB by default) is stored but cannot be opened.
  grpc_server_max_recv_msg_size: 67108864
  grpc_server_max_send_msg_size: 67108864

querier:
  frontend_worker:
    grpc_client_config: {max_send_msg_size: 67108864}

# A search by time can miss spans that arrive later than this, as they do after an outage. The default is 2m.
live_store:
  wal: {ingestion_time_range_slack: 1h}

distributor:
  # The default, 2048, would cut messages in the middle of their JSON.
  max_attribute_bytes: 0
  receivers:
    otlp:
      protocols:
        grpc: {endpoint: "0.0.0.0:4317"}

storage:
  trace:
    backend: local
    local: {path: /var/tempo/blocks}
    wal: {path: /var/tempo/wal, ingestion_time_range_slack: 1h}

backend_scheduler:
  provider:
    compaction:
      compaction: {block_retention: 168h}
backend_worker:
  compaction: {block_retention: 168h}

overrides:
  defaults:
    ingestion:
      # A backlog arrives at once. Over this limit (10,000 by default), Tempo answers OK and drops the other traces.
      max_traces_per_user: 0
    global:
      # An agent resends its history on every call. Over this limit (5 MB by default), Tempo silently drops spans.
      max_bytes_per_trace: 50000000

usage_report:
  reporting_enabled: false
