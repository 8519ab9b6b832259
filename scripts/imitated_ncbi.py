"""E-utilities and NLM's folder as their documentation describes them, with a queue of faults."""

import gzip
import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from urllib.parse import parse_qsl

from scripts.scripted_server import Call, Response


@dataclass
class Paper:
    text: str
    entered: date = date(2020, 1, 1)
    retracted: bool = False


def article_set(papers: dict[int, Paper], deleted: Iterable[int] = ()) -> bytes:
    retraction = (
        "<PublicationTypeList><PublicationType>Retracted Publication</PublicationType></PublicationTypeList>"
    )
    articles = "".join(
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>Report.</ArticleTitle>"
        f"<Abstract><AbstractText>{paper.text}</AbstractText></Abstract>{retraction * paper.retracted}"
        "</Article></MedlineCitation></PubmedArticle>"
        for pmid, paper in papers.items()
    )
    deletions = "".join(f"<DeleteCitation><PMID>{pmid}</PMID></DeleteCitation>" for pmid in deleted)
    return f'<?xml version="1.0" ?>\n<PubmedArticleSet>{articles}{deletions}</PubmedArticleSet>'.encode()


@dataclass
class Ncbi:
    papers: dict[int, Paper] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    #: By the end of a path, what to answer next. A function is given the right body.
    faults: dict[str, list[Response | Callable[[bytes], bytes] | None]] = field(default_factory=dict)
    fetched: list[int] = field(default_factory=list)

    def publish(self, path: str, papers: dict[int, Paper], deleted: Iterable[int] = ()) -> None:
        self.files[f"/{path}.xml.gz"] = content = gzip.compress(article_set(papers, deleted))
        self.files[f"/{path}.xml.gz.md5"] = f"MD5({path})= {hashlib.md5(content).hexdigest()}\n".encode()

    def __call__(self, call: Call) -> Response:
        form = dict(parse_qsl(call.body.decode()))
        if call.path.endswith("esearch.fcgi"):
            body = self._search(form)
        elif call.path.endswith("efetch.fcgi"):
            self.fetched += (pmids := list(map(int, form["id"].split(","))))
            body = article_set({pmid: self.papers[pmid] for pmid in pmids if pmid in self.papers})
        elif call.path.endswith("/"):
            names = (path.removeprefix(call.path) for path in self.files if path.startswith(call.path))
            links = "".join(f'<a href="{name}">{name}</a>' for name in names)
            body = f"<h1>Index of {call.path}</h1>{links}".encode()
        else:
            body = self.files[call.path]
        waiting = next((queue for ending, queue in self.faults.items() if call.path.endswith(ending)), [])
        fault = waiting.pop(0) if waiting else None
        return Response(fault(body)) if callable(fault) else fault or Response(body)

    def _search(self, form: dict[str, str]) -> bytes:
        term = form["term"]
        phrases = re.findall(r'"([^"]+)"\[tiab\]', term) or re.findall(r"\w+", term)[:1]
        low, high = map(int, (re.findall(r"(\d+):(\d+)\[uid\]", term) or [(0, 1 << 40)])[0])
        first, last = (
            date.fromisoformat(form.get(name, usual).replace("/", "-"))
            for name, usual in (("mindate", "0001/01/01"), ("maxdate", "9999/01/01"))
        )
        assert form.get("datetype") == ("edat" if "mindate" in form else None)
        pmids = [
            pmid
            for pmid, paper in self.papers.items()
            if first <= paper.entered <= last and low <= pmid <= high
            if any(phrase in paper.text.lower() for phrase in phrases)
            and (paper.retracted or "[pt]" not in term)
        ]
        ids = "".join(f"<Id>{pmid}</Id>" for pmid in pmids[: min(int(form["retmax"]), 9999)])
        return f"<eSearchResult><Count>{len(pmids)}</Count><IdList>{ids}</IdList></eSearchResult>".encode()
