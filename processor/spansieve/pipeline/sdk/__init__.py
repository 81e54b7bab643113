"""Exporters for the OpenTelemetry SDK that do the sidecar's work in the app's own process."""
