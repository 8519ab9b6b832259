"""Cuts a stream of PubMed XML into records, keeping only the current one in memory."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

from lxml import etree

from aetio.corpus.fields import excerpt, pubmed_id
from aetio.corpus.records import FORMATS, BadRecord, Deletion, Record, RecordError
from aetio.corpus.source import CHUNK_BYTES, FETCH_AGAIN, Source
from aetio.corpus.xml_record import citation_of, read_pmid, to_document
from aetio.corpus.xml_text import Element
from aetio.errors import AetioError

# Higher than the limit for JSON: a record lists every author, affiliation and reference.
MAX_RECORD_BYTES = 32_000_000

_ARTICLES = ("PubmedArticle", "PubmedBookArticle")
_DELETIONS = ("DeleteCitation", "DeleteDocument")
_RECORD_TAGS_BY_ROOT = {
    "PubmedArticleSet": _ARTICLES,
    "PubmedBookArticleSet": _ARTICLES,
    "PubmedArticle": _ARTICLES,
    "PubmedBookArticle": _ARTICLES,
    "MedlineCitationSet": ("MedlineCitation",),
}
_EUTILS_ROOTS = {"eFetchResult", "eSearchResult", "eSummaryResult", "ePostResult", "eLinkResult", "ERROR"}
# No DTD and no entity is ever loaded. Without huge_tree, libxml2 also refuses nesting past 256 levels.
# Leave collect_ids alone: turning it off makes libxml2 load the DTD despite load_dtd.
_PARSER_OPTIONS: dict[str, Any] = {
    "load_dtd": False,
    "no_network": True,
    "resolve_entities": False,
    "huge_tree": False,
    "remove_comments": True,
    "remove_pis": True,
}


def read_pubmed_xml(source: Source) -> Iterator[Record]:
    # Few PMIDs have a second version, so this stays small.
    newest_versions: dict[int, int] = {}
    for number, element in enumerate(_record_elements(source), 1):
        deleting = element.tag in _DELETIONS
        for part in element.iterchildren("PMID") if deleting else [element]:
            try:
                pmid, version = read_pmid(part if deleting else citation_of(part).find("PMID"))
                if version < newest_versions.get(pmid, 1):
                    continue
                if deleting:
                    newest_versions.pop(pmid, None)
                elif version > 1:
                    newest_versions[pmid] = version
                yield Deletion(pubmed_id(pmid)) if deleting else to_document(citation_of(part), pmid)
            except RecordError as error:
                yield BadRecord(source.name, f"record {number} (line {part.sourceline})", str(error))


def _record_elements(source: Source) -> Iterator[Element]:
    """Each record's element, valid until the next one is asked for."""
    chunks = iter(partial(source.stream.read1, CHUNK_BYTES), b"")
    count = pending_bytes = 0
    try:
        root, opening = _find_root(chunks, source.name)
        # Filtering by tag inside lxml spares a Python object for each of the other elements.
        tags = (*_RECORD_TAGS_BY_ROOT.get(root, ()), *_DELETIONS, "ERROR")
        parser = etree.XMLPullParser(events=("end",), tag=tags, **_PARSER_OPTIONS)
        for chunk in chain(opening, chunks, [b""]):
            if chunk:
                parser.feed(chunk)
            else:
                _close(parser, f"{source.name}, after record {count}")
            pending_bytes += len(chunk)
            for element in _elements(parser):
                if element.tag == "ERROR":
                    raise _service_error(element, source.name)
                count += 1
                pending_bytes = 0
                yield element
                _discard(element)
            if pending_bytes > MAX_RECORD_BYTES:
                cause = f"the record is larger than {MAX_RECORD_BYTES:,} bytes"
                raise AetioError(f"{source.name}, record {count + 1}: {cause}. Remove it from the file.")
    except etree.XMLSyntaxError as error:
        raise _syntax_error(error, source.name) from None
    if root in _EUTILS_ROOTS:
        raise AetioError(
            f"{source.name}: this is an E-utilities reply without abstracts (<{root}>). "
            "Fetch the records with efetch, db=pubmed and retmode=xml."
        )


def _find_root(chunks: Iterator[bytes], name: str) -> tuple[str, list[bytes]]:
    """The root's tag, and the chunks that were read to find it."""
    parser = etree.XMLPullParser(events=("start",), **_PARSER_OPTIONS)
    opening: list[bytes] = []
    size = 0
    for chunk in chunks:
        opening.append(chunk)
        failure = None
        try:
            parser.feed(chunk)
        except etree.XMLSyntaxError as error:
            # A web page is rarely well formed, and its root says more than the syntax error does.
            failure = error
        for root in _elements(parser):
            tag = str(root.tag).rpartition("}")[2]
            if tag in _RECORD_TAGS_BY_ROOT or tag in _EUTILS_ROOTS:
                return tag, opening
            raise _wrong_root(tag, name)
        if failure:
            raise _wrong_root("html", name) if b"<html" in chunk.lower() else failure
        size += len(chunk)
        if size > MAX_RECORD_BYTES:
            break
    raise AetioError(f"{name}, at the start: the XML is cut off before its first element. {FETCH_AGAIN}")


def _elements(parser: "etree.XMLPullParser[Any]") -> Iterator[Element]:
    return (event[1] for event in parser.read_events() if isinstance(event[1], Element))


def _close(parser: "etree.XMLPullParser[Any]", where: str) -> None:
    try:
        parser.close()
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_DOCUMENT_END:
            raise
        raise AetioError(f"{where} (line {error.lineno}): the XML is cut off. {FETCH_AGAIN}") from None


def _discard(element: Element) -> None:
    element.clear(keep_tail=True)
    parent = element.getparent()
    while parent is not None and element.getprevious() is not None:
        del parent[0]


def _wrong_root(tag: str, name: str) -> AetioError:
    if tag.lower() == "html":
        return AetioError(f"{name}: this is a web page, perhaps an error page. {FETCH_AGAIN} {FORMATS}")
    return AetioError(
        f"{name}: this is not PubMed XML: its root is {excerpt(tag)}, not 'PubmedArticleSet'. "
        f"{FORMATS} Convert the file to one of these."
    )


def _service_error(element: Element, name: str) -> AetioError:
    message = excerpt(" ".join((element.text or "").split()), 200)
    return AetioError(
        f"{name}, line {element.sourceline}: NCBI sent an error in place of records: {message}. "
        "Correct the request and download the file again."
    )


def _syntax_error(error: etree.XMLSyntaxError, name: str) -> AetioError:
    step = FETCH_AGAIN
    if error.code in (etree.ErrorTypes.ERR_DOCUMENT_END, etree.ErrorTypes.ERR_RESERVED_XML_NAME):
        step = "A file holds one XML document, with nothing around it: save each download as its own file."
    cause = " ".join(error.msg.rsplit(", line ", 1)[0].split())
    return AetioError(f"{name}, line {error.lineno}: the XML cannot be read ({cause}). {step}")
