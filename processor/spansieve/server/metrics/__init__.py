"""The metrics on `/metrics`: those of the LLM traffic, and those of the sidecar itself."""
