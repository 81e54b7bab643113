"""The score stage: checks on raw text."""
