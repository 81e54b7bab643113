"""The `console` destination, which prints each trace as a tree."""
