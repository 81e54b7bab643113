"""`spansieve doctor`: reports what is missing from a team's traffic, and how to fix that."""
