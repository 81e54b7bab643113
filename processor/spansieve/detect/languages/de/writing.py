"""German is identified by the everyday words in `words.txt`."""

from spansieve.detect.language_id import Writing

WRITING = Writing()
