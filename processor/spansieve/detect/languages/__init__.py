"""Each language has a folder with its words, its rules and its name tagger."""

from pathlib import Path

CODES = tuple(sorted(each.parent.name for each in Path(__file__).parent.glob("*/words.yaml")))
