"""One person's data: the placeholders that stand for them, erasing their traces, and revealing an encrypted value."""
