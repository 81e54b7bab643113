"""Once a value is found in one place, masks it in the rest of its span and of its trace."""
