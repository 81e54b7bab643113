"""Shows what masking does to a team's own traffic. It handles RAW TEXT, but shows or writes that only on request."""
