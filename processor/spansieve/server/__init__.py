"""The sidecar. Data flows receiver -> worker -> spool -> exporters, and only `worker` reads raw text."""
