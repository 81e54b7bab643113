"""Adapters to and from Presidio. Importing Presidio loads spaCy and takes a second, so only a detector does it."""

from functools import cache
from typing import Any

# Presidio skips a pattern that times out. Here the error is raised, so that the whole value is replaced.
PATTERN_SECONDS = 2.0


@cache
def predefined(name: str) -> Any:
    """One of Presidio's own recognisers, such as `UsSsn`."""
    from presidio_analyzer import predefined_recognizers

    return getattr(predefined_recognizers, f"{name}Recognizer")()
