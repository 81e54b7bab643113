"""From the outside in: `masker` (a request), `group` (a record), `segments` (the cache), `reader` (a text), `prose`."""
