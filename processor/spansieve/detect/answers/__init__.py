"""Finds values that are recognisable only from the preceding question, such as "4821" after "What is your PIN?"."""
