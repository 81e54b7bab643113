"""Reads traces, logs and plain texts from saved files."""
