"""Chains of causes, such as gallstones, bile duct obstruction, jaundice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import pairwise
from math import prod

import networkx as nx

from aetio.collector import collector_paused
from aetio.etiologies.citations import cite, source_of
from aetio.etiologies.entries import Entry
from aetio.etiologies.findings import Query, gather
from aetio.etiologies.folding import is_general
from aetio.etiologies.records import Chain, ChainLink
from aetio.extractor.mentions import concept_of
from aetio.index.segment import Segment

MOST_LINKS = 4
# With no cause given, only each step's best-supported causes are followed.
_BRANCHES = 12


@collector_paused()
def find_chains(
    segments: Sequence[Segment], query: Query, origin: str | None, most_links: int, limit: int
) -> list[Chain]:
    """The best chains of two links or more that end in the query's one symptom."""
    ((target, target_name),) = query.asked.items()
    graph = _graph_of_causes(segments, query, origin, most_links)
    if origin is not None and origin not in graph:
        return []
    if origin is not None:
        graph = graph.subgraph(nx.single_source_shortest_path_length(graph, origin, most_links))
    ends = set(graph) - {target} if origin is None else {origin}
    walks = (
        nx.all_simple_paths(graph.reverse(copy=False), target, ends, most_links) if target in graph else []
    )
    paths = (walk[::-1] for walk in walks if len(walk) > 2)

    def links(path: list[str]) -> list[Entry]:
        return [graph.edges[pair]["entry"] for pair in pairwise(path)]

    def score(path: list[str]) -> float:
        return prod(entry.support / (entry.support + 1) for entry in links(path))

    chains = []
    for path in nlargest(limit, paths, key=lambda path: (score(path), path)):
        entries = links(path)
        names = pairwise([*(entry.name for entry in entries), target_name])
        cited = zip(names, entries, cite([source_of(entry.papers[0]) for entry in entries]), strict=True)
        found = [ChainLink(*pair, len(entry.papers), evidence) for pair, entry, evidence in cited]
        chains.append(Chain(round(score(path), 4), found))
    return chains


def _graph_of_causes(
    segments: Sequence[Segment], query: Query, origin: str | None, depth: int
) -> "nx.DiGraph[str]":
    """Built backwards from the symptom, one look-up for each step."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(query.asked)
    for _ in range(depth):
        links = defaultdict(list)
        for finding in gather(segments, query):
            cause = finding.answer.keys[0]
            # A chain through "inflammation" or "tumors" would join papers about unrelated things.
            if not finding.mention.reason and (
                cause == origin or (concept_of(cause) and not is_general(cause))
            ):
                for effect in query.asked.keys() & finding.asked.keys:
                    links[effect, cause].append(finding)
        entries = {pair: Entry(pair[1], "", findings) for pair, findings in links.items()}
        seen = set(graph)
        for effect, cause in sorted(entries, key=lambda pair: (-entries[pair].support, pair)):
            if origin is not None or graph.in_degree(effect) < _BRANCHES:
                graph.add_edge(cause, effect, entry=entries[effect, cause])
        unseen = dict.fromkeys(set(graph) - seen - {origin}, "")
        query = replace(query, asked=unseen, filters=replace(query.filters, qualifier=""))
    return graph
