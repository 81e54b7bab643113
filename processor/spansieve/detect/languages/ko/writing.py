"""Korean is identified by its script."""

from spansieve.detect.language_id import Writing

WRITING = Writing(letters=r"\p{Hangul}", with_default=True)
