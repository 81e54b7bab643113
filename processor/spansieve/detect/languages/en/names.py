"""Names in Latin letters."""

import re
from pathlib import Path

from spansieve.detect.data import expand
from spansieve.detect.names import Names
from spansieve.detect.names.network import read_weights
from spansieve.detect.names.word_tagger import WordTagger
from spansieve.detect.names.words import Spelling

WEIGHTS = Path(__file__).with_suffix(".npz")
SPELLING = Spelling(
    apostrophe=r"['’](?![sS]\b)",
    endings={"n't": "not"},
    one_letter_words=("A", "I"),
    other_scripts={"hangul": "가-힣"},
    lead_in=expand(r"(?i:(?:^|\s)(?:(?:my|our|your|his|her|their) {relations}|{addressing}))"),
)
NAMES = Names(
    reads=re.compile(rf"[^\W\d_{SPELLING.other_letters}]{{2}}").search,
    load=lambda bias: WordTagger(SPELLING, read_weights(WEIGHTS, bias)).find,
)
