"""RAW TEXT. Translates every instrumentation library's spans and logs into one vocabulary."""
