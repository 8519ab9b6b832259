"""The public functions, in a process that has started."""

from collections.abc import Callable
from functools import cache

import aetio
from aetio import Index, Patients, Seed
from scripts.benchmark.interfaces.inputs import Inputs


def calls(inputs: Inputs) -> dict[str, Callable[[], object]]:
    """In order. A test fails if one is missing."""
    words, index, synced, task = inputs.words, Index(), Index("synced-here"), "lipid-disorders"
    symptom, cause, seeds = words["other"], words["cause"], [Seed(*pair) for pair in inputs.pairs]
    patients = cache(lambda: Patients(words["patients"]))
    return {
        "Index.info": index.info,
        "Index.check": index.check,
        "Index.causes": lambda: index.causes(symptom),
        "Index.effects": lambda: index.effects(cause),
        "Index.chains": lambda: index.chains(symptom),
        "Index.complete": lambda: index.complete("a"),
        "Index.export": lambda: index.export(index.causes(symptom), "csv"),
        "Index.verify": lambda: index.verify(symptom, [cause for _, cause in inputs.pairs]),
        "Index.consult": lambda: index.consult(symptom, models="openai:scripted"),
        "Index.review": lambda: index.review(words["symptom"]).accept(cause),
        "Index.saved_symptoms": index.saved_symptoms,
        "Index.search": lambda: index.search(symptom),
        "Index.matches": lambda: list(index.matches(words["pattern"])),
        "Index.document": lambda: index.document(words["quoted"]),
        "Index.parse": lambda: index.parse(words["quoted"], 1),
        "Index.extract": lambda: list(index.extract()),
        "Index.suggest": lambda: index.suggest(seeds),
        "Index.bootstrap": lambda: index.bootstrap("called").start(seeds),
        "Index.pattern_sets": index.pattern_sets,
        "Index.differential": lambda: index.differential(words["case"]),
        "Index.differentials": lambda: list(index.differentials("answers.jsonl")),
        "Index.task_causes": lambda: index.task_causes(task),
        "Index.add": lambda: index.add("abstracts.jsonl"),
        "Index.remove": lambda: index.remove(words["document"]),
        "Index.compact": index.compact,
        "Index.fetch": lambda: Index("by-query").fetch(words["symptom"]),
        "Index.fetch_symptom": lambda: Index("by-symptom").fetch_symptom(words["symptom"]),
        "Index.fetch_pmids": lambda: Index("by-pmid").fetch_pmids(inputs.pmids),
        "Index.sync": lambda: synced.sync(words["ncbi"]),
        "Index.rebuild": synced.rebuild,
        "Index.embed": synced.embed,
        "Index.similar": lambda: synced.similar(words["case"]),
        "extract_files": lambda: list(aetio.extract_files("abstracts.jsonl")),
        "extract_entities": lambda: list(aetio.extract_entities("entities.txt")),
        "fit_weights": lambda: aetio.fit_weights("answers.jsonl"),
        "evaluate_answers": lambda: aetio.evaluate_answers("answers.jsonl"),
        "Patients": patients,
        "Patients.narratives": lambda: list(patients().narratives()),
        "Patients.unknown_codes": lambda: patients().unknown_codes(),
        "Patients.cohort": lambda: patients().cohort(task),
        "Patients.train": lambda: patients().train(task).save("agent.toml"),
        "Patients.predict": lambda: patients().predict("agent.toml"),
        "Patients.evaluate": lambda: patients().evaluate(task),
        "Patients.close": lambda: patients().close(),
    }
