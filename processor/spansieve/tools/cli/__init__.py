"""The `spansieve` command line. `main.py` lists the commands."""

import gc

gc.set_threshold(200_000)  # Imports make much to scan and no garbage, so frequent collections only slow the start.
