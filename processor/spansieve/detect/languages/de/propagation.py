"""German words that may be ordinary text even when they equal a detected value."""

from spansieve.detect.masker_words import PropagationWords

PROPAGATION = PropagationWords(
    stand_ins="anonym assistent benutzer gast kunde kundin nutzer unbekannt",
    titles="dipl frau herr herrn ing mag med vom zu zur",
    ordinary_names="braun ernst groß jung klein kurz lang lange neu roth sauer schwarz stark weiß",
    abbreviations="Hr Fr",
)
