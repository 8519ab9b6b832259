"""The phrases of one sentence that can be a cause or an effect, each read once."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from aetio.extractor.lexicon import NEVER, OTHER_SENSES
from aetio.extractor.names import (
    LONGEST_NAME,
    Name,
    cause_name,
    effect_name,
    given_name,
    has_short_form,
    spell_out,
)
from aetio.extractor.phrases import Phrase, expand, phrase_head
from aetio.extractor.sentence import Sentence, Term


class Argument(NamedTuple):
    """`term` is the sentence's term inside the phrase, if it has one."""

    phrase: Phrase
    name: Name
    term: Term | None


class Arguments:
    """`abbreviations` gives the document's definitions. With `terms_only`, a phrase is exactly a term."""

    def __init__(
        self, sentence: Sentence, abbreviations: Callable[[], Mapping[str, str]], terms_only: bool
    ) -> None:
        self._sentence, self._abbreviations, self._terms_only = sentence, abbreviations, terms_only
        self._by_token: dict[tuple[int, bool], Argument | None] = {}

    def at(self, token: int, is_effect: bool) -> Argument | None:
        if (token, is_effect) not in self._by_token:
            read = self._term_at if self._terms_only else self._phrase_at
            self._by_token[token, is_effect] = read(token, is_effect)
        return self._by_token[token, is_effect]

    def _term_at(self, token: int, is_effect: bool) -> Argument | None:
        sentence = self._sentence
        term = sentence.terms.get(token) or self._term_in(
            expand(sentence, phrase_head(sentence, token), is_effect)
        )
        if not term:
            return None
        name = given_name(sentence.text(term.start, term.end), term.concept)
        return Argument(Phrase(term.start, term.head, term.end, term.end), name, term)

    def _phrase_at(self, token: int, is_effect: bool) -> Argument | None:
        sentence = self._sentence
        head = phrase_head(sentence, token)
        if (head, is_effect) in self._by_token:
            return self._by_token[head, is_effect]
        phrase = expand(sentence, head, is_effect)
        if phrase.start == phrase.head and sentence.lemmas[phrase.head] in NEVER:
            return None
        parts = [sentence.text(phrase.start, phrase.head_end), sentence.text(phrase.head_end, phrase.end)]
        if sum(map(len, parts)) > LONGEST_NAME or (is_effect and self._has_other_sense(phrase.head)):
            return None
        parts = [spell_out(part, self._abbreviations()) if has_short_form(part) else part for part in parts]
        name = (effect_name if is_effect else cause_name)(*parts)
        return Argument(phrase, name, self._term_in(phrase)) if name else None

    def _term_in(self, phrase: Phrase) -> Term | None:
        tokens = [*range(phrase.head_end - 1, phrase.start - 1, -1), *range(phrase.head_end, phrase.end)]
        return next(filter(None, map(self._sentence.terms.get, tokens)), None)

    def _has_other_sense(self, head: int) -> bool:
        after, before = OTHER_SENSES.get(self._sentence.lemmas[head], ((), ()))
        return self._sentence.words[head + 1] in after or self._sentence.words[head - 1] in before
