"""Finds what to replace in one string: field names first, then JSON at any depth, then free text."""

import re
from collections.abc import Sequence

import msgspec

from spansieve.detect.answers.dialogue import ASKER, SILENCE, in_transcript
from spansieve.detect.answers.replies import answers
from spansieve.detect.finding import PERSON
from spansieve.detect.labels import sql
from spansieve.detect.labels.kinds import KINDS
from spansieve.mask import blobs, chunks, columns, context, fields
from spansieve.mask.context import NO_CONTEXT, Context
from spansieve.mask.edits import Edit, apply, outside
from spansieve.mask.fields import NO_FIELD, Field
from spansieve.mask.map_keys import UniqueKeys
from spansieve.mask.propagation.in_span import ValueFinder
from spansieve.mask.prose import Prose
from spansieve_model import encoded
from spansieve_model.cache import Cache
from spansieve_model.json_lexer import LOOKS_LIKE_JSON, Container, Leaf, Lexed, escape_json, json_offsets, lex
from spansieve_model.placeholders import UNMASKABLE
from spansieve_model.shorten import MAX_LEVELS

_EMBEDDED_JSON = re.compile(r'\{\s*"')
_WHOLE_NUMBER = re.compile(r"-?(\d+)(?:\.0+)?")
_MAY_NEED_CONTEXT = re.compile(r'(?i)[\[({"]|select\s')  # JSON, rows or a query
_FRACTION = re.compile(r"(?<![\d.])-?\d{1,3}\.(?!0++(?!\d))\d{3,}+(?![eE])")
_DECIMALS = re.compile(r"\.\d{3}")
_FRACTIONS = re.compile(r'(?:"\s*:)?\s*+(?:\[[\s\d.,\[\]-]*+|[\d.-]++)')
_IN_A_ROW = KINDS["row"].rule.id  # a guess, which the columns of a query make needless
_LONGEST_CLEAN = 64
_SHORTEST_TURN = 7
_SHORTEST_NUMBER = 7  # with no field name to go by


class Reader:
    """Reads one string. `left` collects the text that stays readable, which propagation searches afterwards."""

    def __init__(
        self, prose: Prose, clean: Cache[tuple[str, ...]], before: Context | None, finder: ValueFinder | None = None
    ) -> None:
        self._dialogue, self._columns, self._speaker = before or NO_CONTEXT
        self._prose = prose
        self._clean = clean  # short keys and leaves that need no edit, with what they add to `left`
        self._finder = finder
        self._levels = 0
        self._is_embedding_call = False
        self.left: list[str] = []
        self.unread: list[str] = []  # the scripts of any text in an unsupported language
        self.failures = 0

    @property
    def context(self) -> Context | None:
        """The context for the next string: an open question, or the columns of a query."""
        return Context(self._dialogue, self._columns) if self._dialogue.asked or self._columns else None

    def string(self, text: str, field: Field) -> Sequence[Edit]:
        try:
            if fields.is_own_digest(field, text):
                return ()
            if LOOKS_LIKE_JSON.match(text) and (lexed := lex(text)).end == len(text):
                return self._json(text, lexed, field)
            if self._stays(text, field):
                self.left.append(text)
                return ()
            if edits := self._by_field(text, field):
                return edits
            return self._free_text(text, field, fields.is_identifier(field, text), self._by_context(text))
        except Exception:  # fail closed; the message may quote the text, so it goes nowhere
            self.failures += 1
            return [Edit(0, len(text), UNMASKABLE)]

    def embedded(self, text: str, field: Field) -> Sequence[Edit]:
        """Read a string of an embeddings call, in which even a short list of whole numbers is token ids."""
        self._is_embedding_call = True
        return self.string(text, field)

    def key(self, text: str, field: Field = NO_FIELD) -> Sequence[Edit]:
        return (
            self._free_text(text, field, is_identifier=True)
            if fields.is_program_key(text)
            else self.string(text, field)
        )

    def number(self, text: str, field: Field) -> Sequence[Edit]:
        whole = _WHOLE_NUMBER.fullmatch(text)
        if not whole:
            return ()
        if edits := self._by_field(whole[1], field) or (self._speaker and self._by_context(whole[1])):
            return [edits[0].moved(0, len(text), edits[0].replacement)]
        if len(whole[1]) < _SHORTEST_NUMBER and not self._may_be_propagated(whole[1], field):
            return self._prose.under(field, text)
        return self._free_text(text[: whole.end(1)], field, is_identifier=True)

    def fragment(self, text: str, field: Field) -> Sequence[Edit]:
        """Read a value or a key that was split out of a longer JSON text."""
        return self._json(text, lex(text), field)

    def stream(self, text: str, field: Field) -> Sequence[Edit]:
        """Read a JSON list that holds the chunks of a stream."""
        lexed = lex(text)
        found = chunks.joined(msgspec.json.decode(text), self._whole, is_words="word" in field.key)
        cuts = {leaf.start: edits for leaf, edits in zip(lexed.leaves, found, strict=True)}
        return self._json(text, lexed, field, cuts)

    def _stays(self, text: str, field: Field) -> bool:
        if self._speaker or not self._prose.is_clean(text, field) or sql.is_query(text) or encoded.may_be_in(text):
            return False
        return not (self._finder and self._finder.find(text))

    def _whole(self, text: str) -> Sequence[Edit]:
        """Read joined chunks. They repeat text that is read elsewhere, so the dialogue's state must not change."""
        before = self._dialogue, self._columns, self._speaker
        self._speaker = ""
        self._levels += 1
        edits = self.string(text, NO_FIELD)
        self._levels -= 1
        self._dialogue, self._columns, self._speaker = before
        return edits

    def _may_be_propagated(self, number: str, field: Field) -> bool:
        """No matcher accepts a short number, but it may be a PIN that was found elsewhere in the span."""
        if len(number) < 4 or "." in field.key or "token" in field.key.lower():  # a count
            return False
        self.left.append(number)
        return self._finder is not None

    def _by_context(self, text: str) -> list[Edit]:
        """Find the values that only the preceding question or SQL query identifies."""
        if self._speaker == ASKER:
            self._dialogue = self._dialogue.after_question(text)
        elif self._speaker:
            found = answers(text, self._dialogue.asked) or in_transcript(text, SILENCE)[0]
            self._dialogue = self._dialogue.after_reply()
            return self._prose.of_given(text, found)
        if self._columns and text.startswith(("(", "[(", "['")):
            return self._prose.of_given(text, self._prose.detector.in_rows(text, self._columns))
        if len(text) < _SHORTEST_TURN:
            return []
        if sql.is_query(text):
            self._columns = sql.selected_columns(text)
        found, dialogue = in_transcript(text, SILENCE if self._levels else self._dialogue)
        if not (self._levels or self._speaker):  # a log may have one line of the transcript in each record
            self._dialogue = dialogue
        return self._prose.of_given(text, found)

    def _by_field(self, text: str, field: Field) -> Sequence[Edit]:
        prose = self._prose
        if fields.holds_media(field) and blobs.is_whole_blob(text):
            return [Edit(0, len(text), blobs.describe(text, prose.key))]
        kind = fields.kind_of(field, text, prose.detector.labels)
        if not (kind and kind.type):
            return ()
        unmasked, placeholders = prose.operators.written.subn("", text)
        if placeholders and not any(map(str.isalnum, unmasked)):
            return ()
        found = [
            each
            for each in prose.detector.find_whole(text, kind, field.siblings)
            if each.type not in prose.operators.kept
        ]
        if found and (own := prose.under(field, text)):  # the team's own recogniser gives the type
            taken = [each[:2] for each in own]
            rest = ((each, part) for each in found for part in outside(text, each.start, each.end, taken))
            return sorted(own + [prose.edit(text, *part, each.type, each.rule) for each, part in rest])
        if len(found) == 1 and not any(map(str.isalnum, text[: found[0].start] + text[found[0].end :])):
            return [prose.edit(text, 0, len(text), found[0].type, found[0].rule)]
        return prose.of_findings(text, found)

    def _free_text(self, text: str, field: Field, is_identifier: bool, given: Sequence[Edit] = ()) -> Sequence[Edit]:
        """`given` holds the edits that a preceding question or query has already identified."""
        prose = self._prose
        if not is_identifier and (unread := prose.detector.unread(text)):
            self.unread += unread
            if prose.detector.hashes_unread:
                return [Edit(0, len(text), prose.key.hashed(text))]
        edits = prose.edits(text, not is_identifier, fields.kind_of(field, text, prose.detector.labels))
        more = self._embedded_json(text) if "{" in text else []
        in_json = {edit.start for edit in more}
        for start, end, found in encoded.in_prose(text, field.key, self._is_embedding_call):
            more += [] if start in in_json else [Edit(start, end, blobs.of_encoded(found, prose.key))]
        more += prose.under(field, text)
        if given:  # the context is more reliable than the name tagger
            places = {edit[:2] for edit in given}
            edits = [edit for edit in edits if edit.type != PERSON or edit[:2] not in places]
            edits = [edit for edit in edits if not (self._columns and edit.rule.id == _IN_A_ROW)]
            more += given
        if "'" in text and self._levels < MAX_LEVELS and ("='" in text or "': '" in text):
            more += chunks.printed(text, self._whole)
        if self._finder and (occurrences := self._finder.find(text, is_identifier=is_identifier)):
            more += prose.of_occurrences(text, occurrences)
        if more:
            edits = prose.merge(text, [*edits, *more])
        # A guess may be only a part of a value that another text reveals.
        certain = [Edit(edit.start, edit.end, "\0") for edit in edits if not (edit.type and edit.rule.is_guess)]
        self.left.append(apply(text, certain) if certain else text)
        return edits

    def _embedded_json(self, text: str) -> list[Edit]:
        """Read JSON inside a sentence, a log line or a code block. Broken JSON is read as far as it is valid."""
        found: list[Lexed] = []
        at = 0
        while opening := _EMBEDDED_JSON.search(text, at):
            found.append(lex(text, opening.start(), one_value=True))
            at = max(found[-1].end, opening.end())
        # In server-sent events, each JSON value holds one chunk.
        cuts = chunks.cuts([leaf for lexed in found for leaf in lexed.leaves], self._whole)
        speaker, self._speaker = self._speaker, ""
        edits = [edit for lexed in found for edit in self._json(text, lexed, NO_FIELD, cuts)]
        self._speaker = speaker
        return edits

    def _json(self, text: str, lexed: Lexed, field: Field, cuts: chunks.Cuts | None = None) -> list[Edit]:
        if self._levels >= MAX_LEVELS:
            raise RecursionError
        lexed, lists = self._without_encoded(text, lexed, field)
        speaker = self._speaker
        self._levels += 1
        try:
            cuts = chunks.cuts(lexed.leaves, self._whole) if cuts is None else cuts
            edits = self._leaves(text, lexed, field, cuts)
            self._speaker = ""
            in_keys = self._keys(text, lexed) + self._fractions(text, lexed, field)
        finally:
            self._levels -= 1
            self._speaker = speaker
        return sorted(edits + in_keys + lists) if in_keys or lists else edits

    def _without_encoded(self, text: str, lexed: Lexed, field: Field) -> tuple[Lexed, list[Edit]]:
        """Each list that encodes content becomes a string, and its numbers need no reading."""
        if not (found := encoded.in_json(text, lexed, field.key, self._is_embedding_call)):
            return lexed, []
        edits = []
        for container, (start, end, each) in found.items():
            as_member = ":true" * (start == container.start and container.closer == "}")  # of an object cut short
            edits.append(Edit(start, end, f'"{blobs.of_encoded(each, self._prose.key)}"{as_member}'))
        leaves = [leaf for leaf in lexed.leaves if leaf.is_string or leaf.container not in found]
        return lexed._replace(leaves=leaves, keys=[key for key in lexed.keys if key[2] not in found]), edits

    def _leaves(self, text: str, lexed: Lexed, outer: Field, cuts: chunks.Cuts) -> list[Edit]:
        edits: list[Edit] = []
        clean, left = self._clean, self.left
        named, speakers = (
            fields.of_leaves(lexed, outer, self._prose.detector.labels),
            context.of_leaves(lexed, self._speaker),
        )
        columns.name_cells(text, lexed, named, self._columns, self._prose.detector)
        for leaf, field in zip(lexed.leaves, named, strict=True):
            value, cut = leaf.text, cuts.get(leaf.start)
            self._speaker = speakers.get(leaf.start, "")
            is_alone = not (self._finder or self._speaker or cut)
            entry = (value, field, leaf.is_string) if is_alone and len(value) <= _LONGEST_CLEAN else None
            if entry and (stays := clean.get(entry)) is not None:
                left += stays
                continue
            count = len(left)
            found = self.string(value, field) if leaf.is_string else self.number(value, field)
            if cut is not None:  # Read alone, a chunk's broken words can look like a name, which must not spread.
                found = [each.as_guess() if each.type == PERSON else each for each in found]
            if cut and not leaf.is_string:
                edits.append(Edit(leaf.start, leaf.end, "0"))
            elif found := self._prose.merge(value, [*cut, *found]) if cut else found:
                edits += _escaped(text, leaf.start, leaf.end, found) if leaf.is_string else [_quoted(leaf, found)]
            elif entry and not self.unread and not _MAY_NEED_CONTEXT.search(value):
                clean.put(entry, tuple(left[count:]), field.size)
        return edits

    def _fractions(self, text: str, lexed: Lexed, outer: Field) -> list[Edit]:
        """The lexer gives no leaf for a fraction, so those that are coordinates are found from their keys."""
        if not _DECIMALS.search(text, lexed.keys[0][1][0] if lexed.keys else 0, lexed.end):
            return []
        named = [(outer, 0), *((Field(key, holder.key or ""), end) for key, (_, end), holder in lexed.keys)]
        found = (
            (field, _FRACTIONS.match(text, at))
            for field, at in named
            if fields.holds_fractions(field, self._prose.detector.labels)
        )
        return [
            edit.moved(*number.span(), f'"{escape_json(edit.replacement)}"')
            for field, numbers in found
            for number in (_FRACTION.finditer(text, *numbers.span()) if numbers else ())
            for edit in self._by_field(number[0], field)
        ]

    def _keys(self, text: str, lexed: Lexed) -> list[Edit]:
        clean, changed = self._clean, {}
        for key in dict.fromkeys([key for key, _, _ in lexed.keys]):
            if not self._finder and clean.get(key):
                self.left.append(key)
            elif found := self.key(key):
                changed[key] = found
            elif not self._finder and fields.is_program_key(key):
                clean.put(key, (key,), len(key))
        edits: list[Edit] = []
        unique: dict[Container, UniqueKeys] = {}
        for key, (start, end), container in lexed.keys if changed else ():
            if found := changed.get(key, ()):
                edits += _escaped(text, start, end, found)
                if container not in unique:
                    unique[container] = UniqueKeys(container.keys)
                if suffix := unique[container].suffix(key, apply(key, found)):
                    edits.append(Edit(end, end, suffix))
        return edits


def _escaped(text: str, start: int, end: int, edits: Sequence[Edit]) -> list[Edit]:
    """Edits of a string's unescaped text, as edits of the JSON that holds it from `start` to `end`."""
    offsets = json_offsets(text[start:end], edits[-1].end)
    return [
        edit.moved(start + offsets(edit.start), start + offsets(edit.end), escape_json(edit.replacement))
        for edit in edits
    ]


def _quoted(leaf: Leaf, edits: Sequence[Edit]) -> Edit:
    """A masked number becomes a string."""
    return edits[0].moved(leaf.start, leaf.end, f'"{escape_json(apply(leaf.text, edits))}"')
