"""`spansieve demo` sends a scripted agent's traces through a real sidecar and shows the result."""
