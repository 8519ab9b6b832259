"""A segment's distinct tokens, which of them stands at each position, and where each occurs."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import Column, Flags, Ints, Keys, bounds_of, entries, key_of, number
from aetio.index.accents import accented_forms, by_plain_spelling
from aetio.index.columns import Columns, ColumnWriter
from aetio.index.normal_words import write_normal_words
from aetio.index.strings import Strings, write_strings
from aetio.syntax.trees import Forest, Form

# A form that is more common than this gets no postings: scanning for it is about as fast as reading them.
_COMMON_SHARE = 1 / 2000
_NEVER_COMMON = 200
_POSTINGS_IN_MEMORY = 1 << 23


class FormWriter:
    def __init__(self, writer: ColumnWriter) -> None:
        self._writer = writer
        self._numbers: dict[str, int] = {}

    def add(self, forest: Forest) -> None:
        known = self._numbers
        numbers = [
            known.setdefault(f"{lemma}\t{tag}\t{text}", len(known)) for text, lemma, tag in forest.forms
        ]
        self._writer.spill("form").append(np.array(numbers, np.int64)[forest.form])

    def finish(self) -> None:
        writer, spill = self._writer, self._writer.spill("form")
        # Sorted by lemma, so that a lemma's forms are neighbours.
        rows = sorted(self._numbers)
        place = np.argsort(np.array([self._numbers[row] for row in rows], np.int64))
        write_strings(writer, "forms", rows)
        tags, tag = number(row.split("\t", 2)[1] for row in rows)
        write_strings(writer, "tags", tags)
        writer.write("forms.tag", tag)
        words = list(map(_lower_word, rows))
        writer.write("forms.by_word", sorted(range(len(rows)), key=words.__getitem__))
        write_normal_words(writer, words)
        writer.write_pieces("form", (place[piece] for piece in spill), 0, len(rows))

        counts = np.zeros(len(rows), np.int64)
        for piece in spill:
            counts[place] += np.bincount(piece, minlength=len(rows))
        tokens = int(counts.sum())
        counts[counts > max(tokens * _COMMON_SHARE, _NEVER_COMMON)] = 0
        writer.write("postings.bounds", bounds_of(counts))
        writer.write_pieces("postings", self._postings(place, counts), 0, tokens)

    def _postings(self, place: Ints, counts: Ints) -> Iterator[Ints]:
        """One pass over the tokens for each range of forms whose postings fit in memory."""
        cuts = np.flatnonzero(np.diff(counts.cumsum() // _POSTINGS_IN_MEMORY))
        for first, last in pairwise([0, *cuts, len(counts)]):
            is_wanted = (first <= place) & (place < last) & (counts[place] > 0)
            found, start = [], 0
            for piece in self._writer.spill("form"):
                positions = np.flatnonzero(is_wanted[piece])
                found.append(place[piece[positions]] << 32 | positions + start)
                start += len(piece)
            yield np.sort(np.concatenate(found)) & 0xFFFFFFFF


class Forms:
    def __init__(self, columns: Columns) -> None:
        self._columns, self.of_token = columns, columns["form"]
        self.tags = tuple(Strings(columns, "tags").all())
        self.tag = columns["forms.tag"]
        self._rows = Strings(columns, "forms")
        self._by_word = columns["forms.by_word"].data
        self._postings, self._bounds = columns["postings"], columns["postings.bounds"]

    def __len__(self) -> int:
        return len(self.tag)

    def take(self, forms: Column) -> list[Form]:
        fields = (row.split("\t", 2) for row in self._rows.take_distinct(forms))
        return [Form(text, lemma, tag) for lemma, tag, text in fields]

    def texts(self, forms: Column) -> list[str]:
        """Each form is decoded once for the life of the segment."""
        texts, is_decoded = self._decoded
        new = np.unique(forms[~is_decoded[forms]])
        texts[new] = [row.split("\t", 2)[2] for row in self._rows.take_distinct(new)]
        is_decoded[new] = True
        written: list[str] = texts[forms].tolist()
        return written

    @cached_property
    def _decoded(self) -> tuple[NDArray[np.object_], Flags]:
        return np.empty(len(self), object), np.zeros(len(self), np.bool_)

    def with_lemma(self, lemma: str) -> list[int]:
        first = self._rows.place(f"{lemma}\t")
        return _run(first, len(self), lambda form: self._rows[form].startswith(f"{lemma}\t"))

    def with_word(self, word: str) -> list[int]:
        """The forms that are this word in lower case."""

        def key(form: int) -> str:
            return _lower_word(self._rows[form])

        first = bisect_left(self._by_word, word, key=key)
        places = _run(first, len(self), lambda place: key(self._by_word[place]) == word)
        return [self._by_word[place] for place in places]

    @cached_property
    def accented(self) -> dict[str, set[str]]:
        """The lemmas and lower-case words that have accents, by their spelling without them."""
        forms = self.take(accented_forms(self._columns))
        return by_plain_spelling({word for form in forms for word in (form.lemma, form.word.lower())})

    def tag_flags(self, tags: frozenset[str]) -> Flags:
        """For each of the segment's tags, whether it is one of these, which may end in `*`."""
        return _tag_flags(self.tags, tags)

    def lemma_keys(self, forms: Column) -> Keys:
        """A number for each form's lemma, which is the same in every segment."""
        keys = self._lemma_keys.take(forms)
        if keys.all():
            return keys
        new = np.unique(forms[keys == 0])
        self._lemma_keys[new] = [key_of(row.partition("\t")[0]) for row in self._rows.take_distinct(new)]
        return self._lemma_keys.take(forms)

    @cached_property
    def _lemma_keys(self) -> Keys:
        return np.zeros(len(self), np.uint64)

    def count(self, forms: Ints) -> int | None:
        """How many tokens have these forms, or None if one is too common to have postings."""
        counts = self._bounds[1:][forms] - self._bounds[forms]
        return int(counts.sum()) if counts.all() else None

    def tokens_with(self, forms: Ints) -> Ints:
        """In order. None of the forms may be a common one."""
        return np.sort(self._postings[entries(self._bounds, forms)[0]]).astype(np.int64)


def _run(first: int, end: int, belongs: Callable[[int], bool]) -> list[int]:
    """A word has so few forms that walking them is faster than a second search."""
    return list(takewhile(belongs, range(first, end)))


def _lower_word(row: str) -> str:
    return row.split("\t", 2)[2].rstrip().lower()


@lru_cache(1024)
def _tag_flags(known: tuple[str, ...], tags: frozenset[str]) -> Flags:
    prefixes = tuple(tag[:-1] for tag in tags if tag.endswith("*"))
    return np.array([tag in tags or tag.startswith(prefixes) for tag in known], np.bool_)
