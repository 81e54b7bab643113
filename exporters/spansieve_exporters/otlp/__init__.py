"""The OTLP exporters. Each one translates a backend's failure replies into subclasses of `ExportError`."""
