"""Failures that end a command with a message and no traceback. The message names the cause and the fix."""


class Failure(Exception):
    exit_status = 1


class UsageError(Failure):
    """The command line or the configuration is wrong."""

    exit_status = 2
