"""Translates every library's spans and logs into the standard keys. This package reads RAW TEXT, before masking."""
