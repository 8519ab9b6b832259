"""One PubMed citation, of an article or a book, as a document."""

from collections.abc import Iterable

from lxml import etree

from aetio.corpus.fields import excerpt, first_year, labels_of, parse_pmid, pubmed_id
from aetio.corpus.records import SECTION_BREAK, Document, RecordError
from aetio.corpus.xml_text import Element, plain_text

# Paths start at <MedlineCitation> or <BookDocument>, best first. They never search descendants,
# because comments and references hold other papers' PMIDs, titles and years.
_TITLES = [
    etree.XPath(path)
    for path in ("Article/ArticleTitle | ArticleTitle", "Book/BookTitle | Article/VernacularTitle")
]
_ABSTRACTS = [
    etree.XPath(path)
    for path in (
        "Article/Abstract/AbstractText | Abstract/AbstractText",
        "OtherAbstract[not(@Language) or @Language='eng'][1]/AbstractText",
    )
]
_DATES = [
    etree.XPath(path)
    for path in (
        "Article/Journal/JournalIssue/PubDate/*[self::Year or self::MedlineDate]",
        "Article/ArticleDate/Year | ContributionDate/Year",
        "Book/PubDate/*[self::Year or self::MedlineDate]",
    )
]
# A notice counts too: its title and abstract tend to repeat the claim that it withdraws.
# D016441 and D016440 are the MeSH ids of the two types, in case their names change.
_IS_RETRACTED = etree.XPath("""boolean(
    (Article/PublicationTypeList/PublicationType | PublicationType)[
        @UI='D016441' or @UI='D016440' or .='Retracted Publication' or .='Retraction of Publication']
    | CommentsCorrectionsList/CommentsCorrections/@RefType[
        .='RetractionIn' or .='RetractionOf' or .='RetractedandRepublishedIn'])""")
_PUBLICATION_TYPES = etree.XPath("(Article/PublicationTypeList | .)/PublicationType/text()")
_HEADINGS = etree.XPath("MeshHeadingList/MeshHeading/DescriptorName/text()")
_NO_LABEL = {"", "UNLABELLED"}


def citation_of(record: Element) -> Element:
    if record.tag == "MedlineCitation":
        return record
    for citation in record.iterchildren("MedlineCitation", "BookDocument"):
        return citation
    raise RecordError("the record has no <MedlineCitation> or <BookDocument>")


def read_pmid(element: Element | None) -> tuple[int, int]:
    """The number and the version in a <PMID>."""
    if element is None:
        raise RecordError("the record has no <PMID>")
    version = element.get("Version", "").strip() or "1"
    if not (version.isdecimal() and len(version) < 10 and int(version) > 0):
        raise RecordError(f"the PMID's version {excerpt(version)} is not a positive whole number")
    return parse_pmid(element.text or ""), int(version)


def to_document(citation: Element, pmid: int) -> Document:
    titles = (plain_text(title) for path in _TITLES for title in path(citation))
    abstracts = (_join_sections(path(citation)) for path in _ABSTRACTS)
    years = (first_year(date.text or "") for path in _DATES for date in path(citation))
    return Document(
        id=pubmed_id(pmid),
        title=next(filter(None, titles), ""),
        abstract=next(filter(None, abstracts), ""),
        pmid=pmid,
        year=next(filter(None, years), None),
        retracted=_IS_RETRACTED(citation),
        labels=labels_of(_PUBLICATION_TYPES(citation), _HEADINGS(citation)),
    )


def _join_sections(sections: Iterable[Element]) -> str:
    texts = []
    for section in sections:
        if text := plain_text(section):
            label = " ".join(section.get("Label", "").split()).rstrip(": ")
            texts.append(text if label.upper() in _NO_LABEL else f"{label}: {text}")
    return SECTION_BREAK.join(texts)
