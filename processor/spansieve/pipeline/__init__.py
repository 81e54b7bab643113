"""RAW TEXT. Runs the stages in order, for the sidecar's workers, for commands and for `Sieve`."""
