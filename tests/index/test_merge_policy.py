from aetio.index.manifest import Entry
from aetio.index.merge_policy import LARGEST_SEGMENT, next_merge


def test_all_of_pubmed_is_tens_of_segments_and_few_copies():
    segments, copied, chunk = [], 0, 175_000
    for number in range(7_000_000_000 // chunk // 10):
        segments.append(Entry(str(number), 0, 0, "", 1, chunk))
        while sources := next_merge(segments, (), ""):
            first, tokens = segments.index(sources[0]), sum(source.tokens for source in sources)
            segments[first : first + len(sources)] = [Entry(sources[0].name, 0, 0, "", 1, tokens)]
            copied += tokens
    # A tenth of PubMed was added. The large segments grow tenfold in number, and the rest do not.
    large = sum(entry.tokens > LARGEST_SEGMENT / 8 for entry in segments)
    assert 10 * large + len(segments) - large < 100
    assert max(entry.tokens for entry in segments) <= LARGEST_SEGMENT
    assert copied <= 3 * sum(entry.tokens for entry in segments)
