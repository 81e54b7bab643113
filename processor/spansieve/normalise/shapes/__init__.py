"""The JSON shapes of providers and frameworks, read into the standard ones."""
