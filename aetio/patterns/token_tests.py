"""A pattern's tests on words, answered for all of a segment's forms at once."""

from dataclasses import dataclass

import numpy as np

from aetio.arrays import Flags, Ints, is_among
from aetio.index.segment import Segment
from aetio.index.terms import ENTITY_TYPES
from aetio.patterns.look_up import Found, LookUp
from aetio.patterns.pattern import Test


@dataclass(frozen=True)
class Passing:
    """What passes a test."""

    #: By form, for the constraints that a token's form decides.
    flags: Flags | None
    #: By entity type, if the test asks about it.
    types: Flags | None
    #: The constraints that name phrases, each with whether it is negated.
    phrasal: list[tuple[Found, bool]]
    #: The rarest constraint that lists its words, if any does.
    listed: Found | None
    #: How many tokens have to be looked at to find them all.
    cost: int
    #: Whether every listed token passes.
    is_listed_whole: bool


class TokenTests:
    def __init__(self, segment: Segment) -> None:
        self._segment, self._forms = segment, segment.forms
        self._look_up = LookUp(segment)
        self._tests: dict[Test, Passing] = {}

    def __getitem__(self, test: Test) -> Passing:
        if test not in self._tests:
            self._tests[test] = self._answer(test)
        return self._tests[test]

    def passes(self, test: Test, tokens: Ints) -> Flags:
        passing, forms = self[test], self._forms.of_token.take(tokens)
        flags = np.ones(len(tokens), np.bool_) if passing.flags is None else passing.flags.take(forms)
        if passing.types is not None:
            flags &= passing.types.take(self._segment.terms.type_of_token.take(tokens))
        for found, is_negated in passing.phrasal:
            flags &= (found.flags.take(forms) | is_among(tokens, found.phrases[0])) != is_negated
        return flags

    def _answer(self, test: Test) -> Passing:
        by_form: list[Flags] = []
        types = np.ones(len(ENTITY_TYPES), np.bool_)
        phrasal, naming = [], []
        for field, values, is_negated in test:
            if field == "entity":
                types &= np.array([name in values for name in ENTITY_TYPES]) != is_negated
            elif field == "tag":
                by_form.append((self._forms.tag_flags(values) != is_negated).take(self._forms.tag))
            else:
                found = self._look_up.find(field, values)
                naming += [] if is_negated else [found]
                if found.phrases.size:
                    phrasal.append((found, is_negated))
                else:
                    by_form.append(~found.flags if is_negated else found.flags)
        listed = min(naming, key=lambda found: found.cost, default=None)
        return Passing(
            np.logical_and.reduce(by_form) if len(by_form) > 1 else next(iter(by_form), None),
            None if types.all() else types,
            phrasal,
            listed,
            listed.cost if listed else len(self._forms.of_token),
            len(test) == 1,
        )
