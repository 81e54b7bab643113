"""What masking does to a team's own traffic. RAW TEXT, which is shown or written only on request."""
