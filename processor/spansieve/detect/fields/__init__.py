"""Decides a value's type from the name of its field, in JSON, attributes and `key: value` text."""
