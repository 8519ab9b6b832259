"""The files, the index and the stand-ins for NCBI and for a model that the timings use."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from itertools import islice
from pathlib import Path
from unittest.mock import patch

from aetio import Index
from aetio.corpus import Document, find_files, read_records, read_text
from aetio.etiologies.exports import csv_text
from aetio.samples import ABSTRACTS, ANSWERS, PATIENTS
from scripts.benchmark.health_records import multiplied
from scripts.benchmark.report import Setup
from scripts.imitated_ncbi import Ncbi, Paper
from scripts.scripted_server import scripted

_ADDED, _DOWNLOADED = 5000, 500
_CASE = "A woman of 61 has had weight loss, {} and night sweats for a month, and now {}. No cough."


@dataclass(frozen=True)
class Inputs:
    folder: Path
    #: What stands for each {name} in the commands and requests.
    words: dict[str, str]
    pairs: list[tuple[str, str]]
    pmids: list[int]


@contextmanager
def prepared(setup: Setup, is_large: bool) -> Iterator[Inputs]:
    folder = (setup.work / ("large" if is_large else "small")).absolute()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    index = Index(folder / "index")
    if is_large:
        shutil.copytree(setup.whole_index, index.folder, copy_function=os.link)
    else:
        index.add(ABSTRACTS)
    symptoms = ["weakness", "dizziness"] if is_large else ["jaundice", "chest pain"]
    first, second = (index.causes(symptom).causes for symptom in symptoms)
    pairs = [
        (name, one.name)
        for name, causes in zip(symptoms, (first, second), strict=True)
        for one in causes[:100]
    ]
    documents = _write_files(setup, folder, pairs, is_large)
    ncbi = Ncbi({pmid: Paper(escape(one.abstract)) for pmid, one in enumerate(documents, 1)})
    ncbi.publish("baseline/pubmed31n0001", downloaded := dict(islice(ncbi.papers.items(), _DOWNLOADED)))
    listed = "\n".join(f"{number}. {cause}" for number, (_, cause) in enumerate(pairs[::4], 1))
    with (
        scripted(ncbi) as pubmed,
        scripted(lambda call: "Yes" if "es or " in call.prompt else listed) as model,
    ):
        words = {
            "symptom": symptoms[0],
            "other": symptoms[1],
            "cause": first[0].name,
            "key": first[0].key,
            "third": second[0].name,
            "fourth": second[1].name,
            "quoted": first[1].evidence[0].document,
            "document": documents[-1].id,
            "case": _CASE.format(*symptoms),
            "pairs": csv_text(["effect", "cause"], pairs),
            "pattern": "<>effect:fever is $caused by <>cause:malaria",
            "patients": str(multiplied(setup, 100).absolute() if is_large else PATIENTS),
            "ncbi": pubmed.url,
        }
        places = {
            "INDEX": index.folder,
            "WORK": folder / "work.sqlite",
            "CACHE": folder / "cache",
            "EUTILS_URL": pubmed.url,
        }
        settings = {f"AETIO_{name}": str(value) for name, value in places.items()}
        with patch.dict(os.environ, settings, OPENAI_BASE_URL=model.url, OPENAI_API_KEY=""):
            yield Inputs(folder, words, pairs, list(downloaded))


def _write_files(setup: Setup, folder: Path, pairs: list[tuple[str, str]], is_large: bool) -> list[Document]:
    corpus = find_files([setup.data / "corpus"])[-1] if is_large else ABSTRACTS
    documents = [one for one in islice(read_records(corpus), _ADDED) if isinstance(one, Document)]
    answers = setup.data / "differentials/benchlab_2025/cases.jsonl" if is_large else ANSWERS
    entities = read_text(setup.data / "gold/bc5cdr/CDR_DevelopmentSet.PubTator.txt.gz")
    files = {
        "abstracts.jsonl": "\n".join(
            json.dumps({"id": one.id, "title": one.title, "abstract": one.abstract}) for one in documents
        ),
        "answers.jsonl": read_text(answers),
        "entities.txt": entities if is_large else entities.partition("\n\n")[0],
        "pairs.csv": csv_text(["symptom", "cause"], pairs),
        "judged.csv": csv_text(
            ["symptom", "cause", "correct", "found_by"], [(*pair, "yes", "patterns") for pair in pairs]
        ),
        "causes.txt": "\n".join(f'"{cause}"' for _, cause in pairs),
        "symptoms.txt": "\n".join(dict(pairs)),
        "pmids.csv": "PMID,Title\n1,A report\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return documents
