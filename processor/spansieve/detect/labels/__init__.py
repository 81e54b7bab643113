"""A label is a word or phrase that says what a value is: a field's name, a column's heading, or words in a sentence."""
