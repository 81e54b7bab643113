"""At-least-once delivery of masked data. Each destination has a queue in SQLite and a thread that sends from it."""
