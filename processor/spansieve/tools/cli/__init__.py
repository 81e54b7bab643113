"""The `spansieve` command line. `main.py` lists the commands."""
