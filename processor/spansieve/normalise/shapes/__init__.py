"""Converts the JSON shapes of providers and frameworks to the standard shapes."""
