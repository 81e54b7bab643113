"""The words and phrases that the checks look for, with one file for each language."""
