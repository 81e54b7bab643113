"""`spansieve demo`: a scripted agent, a real sidecar, and what came out of it."""
