"""French words that a personal value may happen to equal."""

from spansieve.detect.masker_words import PropagationWords

REPEATS = PropagationWords(
    stand_ins="administrateur anonyme client inconnu invité nom prénom utilisateur",
    titles="des docteur madame maître mlle mme monsieur",
    ordinary_names="blanc bon boucher boulanger brun claire fontaine fort grand marchand moulin noël petit pierre roux",
    abbreviations="Mme",
)
