"""The `spansieve` command: one module per command."""
