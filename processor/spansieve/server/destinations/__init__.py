"""From the configured destinations to running senders."""
