"""Names in Latin letters."""

from pathlib import Path

from spansieve.detect.data import expand
from spansieve.detect.names.word_tagger import word_by_word
from spansieve.detect.names.words import Spelling

WEIGHTS = Path(__file__).with_suffix(".npz")
SPELLING = Spelling(
    apostrophe=r"['’](?![sS]\b)",
    endings={"n't": "not"},
    one_letter_words=("A", "I"),
    lead_in=expand(r"(?i:(?:^|\s)(?:(?:my|our|your|his|her|their) {relations}|{addressing}))"),
)
NAMES = word_by_word(SPELLING, WEIGHTS, reads=rf"[^\W\d_{SPELLING.other_letters}]{{2}}")
