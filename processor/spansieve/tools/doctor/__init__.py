"""What was made of a team's traffic, and what would make more of it."""
