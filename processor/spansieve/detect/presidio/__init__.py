"""Adapters to and from Presidio. Importing Presidio loads spaCy and takes a second, so it is imported on first use."""

from functools import cache
from typing import Any

# Presidio skips a pattern that times out. Here the error is raised, so that the whole value is replaced.
PATTERN_SECONDS = 2.0


@cache
def recogniser(name: str, **options: object) -> Any:
    """One of Presidio's predefined recognisers, whose patterns and checksums the built-in rules use."""
    from presidio_analyzer import predefined_recognizers

    return getattr(predefined_recognizers, f"{name}Recognizer")(**options)
