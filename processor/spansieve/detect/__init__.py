"""RAW TEXT. Finds personal data in a string, from the text itself or from the name of the field that holds it."""
