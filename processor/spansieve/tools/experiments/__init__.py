"""Datasets, experiments and their comparison. The public names are in `spansieve.evaluate`."""
