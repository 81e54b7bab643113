"""The object that a team's recogniser class receives as `nlp_artifacts`."""

from functools import cache, cached_property
from typing import Any

import spacy

_MOST_WORDS = 100_000


class Artifacts:
    """Presidio's `NlpArtifacts` as a blank spaCy pipeline fills them: tokens, and no entities.

    Few classes read them, so the text is split only when one does.
    """

    nlp_engine = None
    entities = scores = ()

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def tokens(self) -> Any:
        if len(_tokenizer().vocab.strings) > _MOST_WORDS:  # spaCy keeps every word that it has seen
            _tokenizer.cache_clear()
        return _tokenizer()(self._text.encode(errors="replace").decode())

    @cached_property
    def tokens_indices(self) -> list[int]:
        return [token.idx for token in self.tokens]

    @cached_property
    def lemmas(self) -> list[str]:
        return [token.lower_ for token in self.tokens]

    @cached_property
    def keywords(self) -> list[str]:
        return [token.lower_ for token in self.tokens if not (token.is_stop or token.is_punct or token.is_space)]


@cache
def _tokenizer() -> Any:
    return spacy.blank("en").tokenizer
