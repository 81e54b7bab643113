"""Turns the configured destinations into queues, exporters and running senders."""
