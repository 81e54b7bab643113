"""Names in German text."""

import re
from pathlib import Path

from spansieve.detect.names import Names
from spansieve.detect.names.network import read_weights
from spansieve.detect.names.word_tagger import WordTagger
from spansieve.detect.names.words import Spelling

WEIGHTS = Path(__file__).with_suffix(".npz")
SPELLING = Spelling(
    apostrophe=r"['’](?![sS]\b)",
    endings={},
    one_letter_words=(),
    other_scripts={"hangul": "가-힣"},
)
NAMES = Names(
    reads=re.compile(r"[^\W\d_]{2}").search, load=lambda bias: WordTagger(SPELLING, read_weights(WEIGHTS, bias)).find
)
