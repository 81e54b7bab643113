"""Names in Japanese text."""

from pathlib import Path

from spansieve.detect.names import Names
from spansieve.detect.names.character_tagger import CharacterTagger
from spansieve.detect.names.network import read_weights

WEIGHTS = Path(__file__).with_suffix(".npz")
NAMES = Names(reads=lambda text: len(text) > 1, load=lambda bias: CharacterTagger(read_weights(WEIGHTS, bias)).find)
