"""Names in French text."""

from pathlib import Path

from spansieve.detect.names.word_tagger import word_by_word
from spansieve.detect.names.words import Spelling

WEIGHTS = Path(__file__).with_suffix(".npz")
SPELLING = Spelling(
    apostrophe=r"(?<=\b[ON])['’](?=[A-Z])",  # O'Neill and N'Diaye, but not d'Anne
    one_letter_words=("A", "À"),
)
NAMES = word_by_word(SPELLING, WEIGHTS)
