"""Masks a backend's error message. It may quote anything, such as a credential, so only listed words are kept."""

import re
from itertools import groupby

_WORDS = """
a after all allowed already an and are argument array at attribute attributes auth authentication authorization backend
bad batch be been before behind big body busy byte bytes can cannot capacity characters closed connect connection
content could data database deadline decode denied disk down dropped duplicate empty encoding entry error event events
exceed exceeded exceeds exhausted expired export failed failure far field for forbidden format found from full future
gateway greater has have header healthy id in ingester ingestion input internal invalid is json key label labels large
larger length limit limited limits line live log logs long longer malformed many max maximum memory message metadata
metric metrics missing more must name no not number of old on or order out overloaded parse payload per permission
project protobuf queue quota range rate reached record refused rejected replica replicas request required reset resource
sample schema server service shard size span spans storage store stream structured supported temporality tenant than the
timeout timestamp to token too trace traces type unauthorized unavailable unexpected unknown unmarshal unsupported
upstream utf valid value values was while with write
"""
_KNOWN = frozenset(_WORDS.split())
_TOKEN = re.compile(r"""[^\s"'`\\{}\[\](),:;]+""")
_READ, _KEPT_WORDS = 4096, 40


def masked(message: str) -> str:
    """Each run of other words becomes `...`. So do numbers, which may be secrets too."""
    tokens = (token.rstrip(".") for token in _TOKEN.findall(message[:_READ].lower()))
    words = (token if _KNOWN.issuperset(re.split("[._-]", token)) else "..." for token in tokens)
    return " ".join([word for word, _ in groupby(words)][:_KEPT_WORDS])
