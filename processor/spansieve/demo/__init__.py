"""The public entry point of the demo's agent. The demo itself is in `tools/demo`."""
