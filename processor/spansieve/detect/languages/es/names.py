"""Names in Spanish text."""

from pathlib import Path

from spansieve.detect.names.word_tagger import word_by_word
from spansieve.detect.names.words import Spelling

WEIGHTS = Path(__file__).with_suffix(".npz")
SPELLING = Spelling(apostrophe="['’]", one_letter_words=("A", "Y", "O"))
NAMES = word_by_word(SPELLING, WEIGHTS)
