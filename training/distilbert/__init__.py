"""DistilBERT, which labels the text that the English name tagger learns from."""
