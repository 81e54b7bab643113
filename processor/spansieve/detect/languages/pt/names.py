"""Names in Portuguese text."""

from pathlib import Path

from spansieve.detect.names.word_tagger import word_by_word
from spansieve.detect.names.words import Spelling

WEIGHTS = Path(__file__).with_suffix(".npz")
SPELLING = Spelling(apostrophe="['’]", one_letter_words=("A", "E", "O", "É"))
NAMES = word_by_word(SPELLING, WEIGHTS)
