"""Gives each model call its cost in US dollars."""
