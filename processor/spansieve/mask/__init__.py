"""RAW TEXT. Replaces the personal values that `detect` finds.

From the outside in: `masker` takes a request, `group` one record, `segments` caches the result for each piece of
text, `reader` reads one string or JSON document, and `prose` reads free text.
"""
