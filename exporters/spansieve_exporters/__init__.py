"""Exporters that send masked OTLP to destinations, and the disk queue in front of each exporter."""
