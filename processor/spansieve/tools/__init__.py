"""The commands, and everything that only they use. No other package imports this one."""
