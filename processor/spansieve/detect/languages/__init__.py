"""Each language has a folder with its words, its rules and its name tagger."""

from pkgutil import iter_modules

CODES = tuple(sorted(each.name for each in iter_modules(__path__) if each.ispkg))
