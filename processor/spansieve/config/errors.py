"""Failures that end a command with a message and no traceback. The message names the cause and the mend."""


class Failure(Exception):
    exit_status = 1


class UsageError(Failure):
    """A wrong call or configuration."""

    exit_status = 2
