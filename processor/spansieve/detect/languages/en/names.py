"""Names in Latin letters."""

import re
from pathlib import Path

from spansieve.detect.names import Names
from spansieve.detect.names.network import read_weights
from spansieve.detect.names.word_tagger import WordTagger
from spansieve.detect.names.words import Spelling
from spansieve.detect.rule import any_of

WEIGHTS = Path(__file__).with_suffix(".npz")
_RELATIONS = """son daughter kid child baby wife husband partner mum mom mother dad father brother sister aunt uncle
    cousin niece nephew grandson granddaughter grandma grandpa friend mate colleague coworker boss neighbour neighbor"""
# These are never names themselves, unlike "King" or "Dean".
_ADDRESSING = "hey hello dear welcome thanks mr mrs miss doctor dr professor prof president senator aunt uncle"
SPELLING = Spelling(
    apostrophe=r"['’](?![sS]\b)",
    endings={"n't": "not"},
    one_letter_words=("A", "I"),
    other_scripts={"hangul": "가-힣"},
    lead_in=rf"(?i:(?:^|\s)(?:(?:my|our|your|his|her|their) {any_of(_RELATIONS)}|{any_of(_ADDRESSING)}))",
)
NAMES = Names(
    reads=re.compile(rf"[^\W\d_{SPELLING.other_letters}]{{2}}").search,
    load=lambda: WordTagger(SPELLING, read_weights(WEIGHTS)).find,
)
