"""The phrases of one sentence that can be a cause or an effect, each read once."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from aetio.extractor.lexicon import NEVER, OTHER_SENSES, RELATIONAL, TAILS
from aetio.extractor.names import (
    LONGEST_NAME,
    Name,
    Standing,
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
        self._sentence, self._abbreviations, self.terms_only = sentence, abbreviations, terms_only
        self._by_token: dict[tuple[int, bool], Argument | None] = {}

    def at(self, token: int, is_effect: bool) -> Argument | None:
        if (token, is_effect) not in self._by_token:
            read = self._term_at if self.terms_only else self._phrase_at
            self._by_token[token, is_effect] = read(token, is_effect)
        return self._by_token[token, is_effect]

    def split(self, effect: Argument, token: int) -> tuple[Argument, Argument] | None:
        """A cause inside its effect's phrase: "rotavirus diarrhea", "the anemia of renal failure"."""
        sentence, (start, head, head_end, end) = self._sentence, effect.phrase
        term, own = sentence.terms.get(token), effect.term
        if not term or not own or term is own or self.terms_only:
            return None
        if term.end <= own.start:
            parts = Phrase(term.start, term.head, term.end, term.end), Phrase(term.end, head, head_end, end)
        elif term.start > head_end >= own.end:
            parts = expand(sentence, term.head, is_effect=False), Phrase(start, head, head_end, head_end)
        else:
            return None
        cause, narrowed = self.named(parts[0], is_effect=False), self.named(parts[1], is_effect=True)
        return (cause, narrowed) if cause and narrowed else None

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
        phrase = expand(self._sentence, phrase_head(self._sentence, token), is_effect)
        if not is_effect and (noun := self._relational_noun(phrase.start)) is not None:
            phrase = expand(self._sentence, noun, is_effect)
        argument = self.named(phrase, is_effect)
        # "Chemotherapy-induced neutropenia management" is no effect, but the neutropenia in it is.
        if (
            is_effect
            and not argument
            and phrase.start <= token < phrase.head
            and token in self._sentence.terms
        ):
            return self.named(Phrase(phrase.start, token, token + 1, token + 1), is_effect)
        return argument

    def named(self, phrase: Phrase, is_effect: bool) -> Argument | None:
        """None if it names nothing."""
        sentence = self._sentence
        if phrase.start + 1 == phrase.end and sentence.lemmas[phrase.head] in NEVER:
            return None
        text = sentence.text(phrase.start, phrase.head_end)
        tail = sentence.text(phrase.head_end, phrase.end) if phrase.end > phrase.head_end else ""
        if len(text) + len(tail) > LONGEST_NAME or (is_effect and self._has_other_sense(phrase.head)):
            return None
        name = (effect_name if is_effect else cause_name)(self._spelt_out(text), self._spelt_out(tail))
        if not name or (
            name.standing is Standing.UNKNOWN and sentence.tags[phrase.head].startswith(("JJ", "CD"))
        ):
            return None
        return Argument(phrase, name, self._term_in(phrase))

    def _spelt_out(self, text: str) -> str:
        return spell_out(text, self._abbreviations()) if has_short_form(text) else text

    def _relational_noun(self, start: int) -> int | None:
        """The "lack" before "of insulin"."""
        sentence = self._sentence
        preposition = start - 1 - (sentence.tags[start - 1] == "DT")
        noun, word = sentence.lemmas[preposition - 1], sentence.words[preposition]
        takes_it = word == "of" or noun in TAILS.get(word, ())
        return preposition - 1 if noun in RELATIONAL and takes_it else None

    def _term_in(self, phrase: Phrase) -> Term | None:
        tokens = [*range(phrase.head_end - 1, phrase.start - 1, -1), *range(phrase.head_end, phrase.end)]
        return next(filter(None, map(self._sentence.terms.get, tokens)), None)

    def _has_other_sense(self, head: int) -> bool:
        after, before = OTHER_SENSES.get(self._sentence.lemmas[head], ((), ()))
        return self._sentence.words[head + 1] in after or self._sentence.words[head - 1] in before
