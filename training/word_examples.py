"""Turns labelled texts into the inputs of a `WordTagger`'s network."""

from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from spansieve.detect.names.words import EDGE, FEATURES, GAPS, RADIUS, Lexicon, Spelling, candidates
from training.fit import Examples
from training.labelled import Labelled


def examples(texts: Iterable[Labelled], lexicon: Lexicon, spelling: Spelling) -> Examples:
    """An item is a token with the width of the gap before it."""
    index: dict[str, int] = {EDGE: 0}
    tokens, gaps, labels = [0] * RADIUS, [0] * RADIUS, [0] * RADIUS  # a label of -1 is not taught
    for each in texts:
        pieces = spelling.token.split(each.text)
        tokens += [index.setdefault(token, len(index)) for token in pieces[1::2]] + [0] * RADIUS
        gaps += [*map(len, pieces[:-1:2])] + [0] * RADIUS
        marks = [0] * (len(each.text) + 1)
        for label, ranges in ((1, each.names), (-1, each.doubtful)):
            for start, end in ranges:
                marks[start:end] = [label] * (end - start)
        labels += [marks[at] for at in list(accumulate(map(len, pieces)))[:-1:2]] + [0] * RADIUS
    kinds = list(map(spelling.shape, index))
    rows = list(map(lexicon.row, index, kinds))
    ranks = np.array(list(map(lexicon.rank, index, rows, kinds)))
    ids = np.array([(each + [0] * FEATURES)[:FEATURES] for each in map(spelling.feature_ids, index, kinds)], np.int32)
    centres = candidates(ranks[tokens]) + RADIUS
    centres = centres[np.array(labels)[centres] >= 0]
    items = np.array(tokens, np.int32) * len(GAPS) + np.minimum(gaps, len(GAPS) - 1).astype(np.int32)
    dense = lexicon.rows[rows].repeat(len(GAPS), axis=0)
    dense[:, 0] = np.tile(GAPS, len(rows))
    windows = items[centres[:, None] + np.arange(-RADIUS, RADIUS + 1)]
    return Examples(ids.repeat(len(GAPS), axis=0), dense, windows, np.array(labels, np.int8)[centres])
