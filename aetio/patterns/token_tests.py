"""A pattern's tests on words, answered for all of a segment's forms at once."""

from dataclasses import dataclass

import numpy as np

from aetio.arrays import Flags, Ints
from aetio.index.segment import Segment
from aetio.index.terms import ENTITY_TYPES
from aetio.patterns.pattern import Constraint, Test, names_words


@dataclass(frozen=True)
class Passing:
    """The forms that pass a test. They are also listed if the test names its words."""

    flags: Flags
    listed: Ints | None
    #: How many tokens have to be looked at to find them all.
    cost: int
    #: By entity type, if the test asks about it.
    types: Flags | None


class TokenTests:
    def __init__(self, segment: Segment) -> None:
        self._segment, self._forms = segment, segment.forms
        self._tests: dict[Test, Passing] = {}
        self._postings: dict[Test, Ints] = {}
        self._named: dict[tuple[str, str], list[int]] = {}

    def __getitem__(self, test: Test) -> Passing:
        if test not in self._tests:
            self._tests[test] = self._answer(test)
        return self._tests[test]

    def named_in(self, test: Test, listed: Ints, window: range) -> Ints:
        """The window's tokens that have one of the listed forms, in order."""
        forms, passing = self._forms, self[test]
        if passing.cost >= len(window):
            return (
                np.flatnonzero(passing.flags.take(forms.of_token[window.start : window.stop])) + window.start
            )
        if test not in self._postings:
            self._postings[test] = forms.tokens_with(listed)
        tokens = self._postings[test]
        return tokens[slice(*tokens.searchsorted([window.start, window.stop]))]

    def passes(self, test: Test, tokens: Ints) -> Flags:
        passing = self[test]
        flags = passing.flags.take(self._forms.of_token.take(tokens))
        if passing.types is not None:
            flags &= passing.types.take(self._segment.terms.type_of_token.take(tokens))
        return flags

    def _answer(self, test: Test) -> Passing:
        flags = np.ones(len(self._forms), np.bool_)
        types = np.ones(len(ENTITY_TYPES), np.bool_)
        for constraint in test:
            if constraint.field == "entity":
                types &= np.isin(ENTITY_TYPES, list(constraint.values)) != constraint.is_negated
            else:
                flags &= self._flags(constraint) != constraint.is_negated
        asked = None if types.all() else types
        if not names_words(test):
            return Passing(flags, None, len(self._forms.of_token), asked)
        listed = np.flatnonzero(flags)
        return Passing(flags, listed, self._forms.count(listed), asked)

    def _flags(self, constraint: Constraint) -> Flags:
        forms, (field, values, _) = self._forms, constraint
        if field == "tag":
            prefixes = tuple(value[:-1] for value in values if value.endswith("*"))
            is_named = [tag in values or tag.startswith(prefixes) for tag in forms.tags]
            return np.array(is_named, np.bool_).take(forms.tag)
        flags = np.zeros(len(forms), np.bool_)
        fields = ("lemma", "word") if field == "term" else (field,)
        flags[[form for field in fields for value in values for form in self._forms_with(field, value)]] = (
            True
        )
        return flags

    def _forms_with(self, field: str, value: str) -> list[int]:
        if (field, value) not in self._named:
            find = self._forms.with_lemma if field == "lemma" else self._forms.with_word
            self._named[field, value] = find(value)
        return self._named[field, value]
