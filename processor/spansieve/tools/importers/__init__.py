"""Traces, logs and plain texts as people save them in files."""
