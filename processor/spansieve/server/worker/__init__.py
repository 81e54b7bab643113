"""RAW TEXT. The worker turns a request's bytes into masked batches. No other part of the server parses a request."""
