"""Ragged lists as flat NumPy arrays: item `i` owns the entries from `bounds[i]` to `bounds[i + 1]`."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Any, TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
# Integers as they are stored, in the narrowest type that holds them. Widen before any arithmetic.
Column = NDArray[np.integer[Any]]
#: Hashes that stand for words or phrases.
Keys = NDArray[np.uint64]
T = TypeVar("T", bound=Hashable)
Number = TypeVar("Number", bound=np.integer[Any])


def bounds_of(lengths: ArrayLike) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def spread(starts: Column, ends: Column) -> tuple[Ints, Ints]:
    """Every entry of every range: the number of its range, and its position."""
    lengths = np.subtract(ends, starts, dtype=np.int64)
    owners = np.repeat(np.arange(len(lengths)), lengths)
    return owners, np.arange(len(owners)) + (ends - lengths.cumsum())[owners]


def entries(bounds: Column, items: Column) -> tuple[Ints, Ints]:
    """The positions of the items' entries, and the bounds of each item among those positions."""
    starts, ends = bounds[:-1][items], bounds[1:][items]
    return spread(starts, ends)[1], bounds_of(ends - starts)


def owners(bounds: Column, positions: Column) -> Ints:
    # With unequal types, NumPy would copy all the bounds to search them.
    return np.searchsorted(bounds, positions.astype(bounds.dtype), "right") - 1


def number(values: Iterable[T]) -> tuple[list[T], Ints]:
    """The distinct values in order of appearance, and each value's place among them."""
    places: dict[T, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(places.__getitem__, values), np.int64)
    return list(places), numbers


def number_sorted(codes: NDArray[Number]) -> tuple[NDArray[Number], Ints]:
    """The distinct codes in order, and each code's place among them. For small codes, not for keys."""
    distinct = sorted_distinct(codes)
    places = np.empty(int(distinct.max(initial=0)) + 1, np.int64)
    places[distinct] = np.arange(len(distinct))
    return distinct, places.take(codes)


def is_among(values: NDArray[Any], ordered: NDArray[Any]) -> Flags:
    """As `np.isin`, without sorting again."""
    if not len(ordered):
        return np.zeros(len(values), np.bool_)
    flags: Flags = ordered.take(ordered.searchsorted(values), mode="clip") == values
    return flags


def key_of(text: str) -> int:
    """64 bits, and unlike `hash` the same in every process."""
    data = text.encode()
    return crc32(data) << 32 | crc32(data[::-1])


def joined_keys(firsts: Keys, seconds: Keys) -> Keys:
    """A key for each ordered pair."""
    return (firsts ^ firsts >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15) + seconds


def distinct_columns(table: Ints) -> Ints:
    """The place of the first of each set of equal columns, ordered by the first row, then the second."""
    order = np.lexsort(table[::-1])
    ordered = table.take(order, axis=1)
    is_first = np.ones(len(order), np.bool_)
    is_first[1:] = (ordered[:, 1:] != ordered[:, :-1]).any(axis=0)
    return order[is_first]


def run_starts(values: NDArray[Any]) -> Flags:
    """Whether each differs from the one before it."""
    flags = np.ones(len(values), np.bool_)
    flags[1:] = values[1:] != values[:-1]
    return flags


def sorted_distinct(values: NDArray[Number]) -> NDArray[Number]:
    """Several times faster than `np.unique`."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]
