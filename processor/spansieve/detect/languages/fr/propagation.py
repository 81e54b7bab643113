"""French words that may be ordinary text even when they equal a detected value."""

from spansieve.detect.masker_words import PropagationWords

PROPAGATION = PropagationWords(
    stand_ins="administrateur anonyme client inconnu invité nom prénom utilisateur",
    titles="des docteur madame maître mlle mme monsieur",
    ordinary_names="blanc bon boucher boulanger brun claire fontaine fort grand marchand moulin noël petit pierre roux",
    abbreviations="Mme",
)
