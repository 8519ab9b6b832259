"""The co-agent loop: a critic reads batches of wrong predictions, and its advice is merged."""

from collections.abc import Sequence

from aetio.ehr.cohort import Labelled
from aetio.ehr.predictor import Predictor
from aetio.ehr.prompts import WORDINGS, yes_no
from aetio.llm.chat import Chat
from aetio.llm.lists import read_items
from aetio.llm.messages import Reply, Request, as_data

_WORDS = WORDINGS["critic"]
_BATCH_SIZE = 4
#: A predictor that is seldom wrong is not asked about every training case.
_TRIES_FOR_A_MISTAKE = 20
_ADVICE_TOKENS, _MOST_INSTRUCTIONS, _LONGEST_INSTRUCTION = 300, 5, 400


def learn_instructions(
    predictor: Predictor, critic: Chat, cases: Sequence[Labelled], outcome: str, batches: int
) -> list[str]:
    wrong = _mistakes(predictor, cases, batches * _BATCH_SIZE)
    reasons = predictor.explanations([case for case, _ in wrong], [not label for _, label in wrong])
    shown = [
        _WORDS["mistake"].format(
            narrative=as_data(case.narrative),
            said=yes_no(not label),
            reasoning=as_data(reasoning),
            truth=yes_no(label),
        )
        for (case, label), reasoning in zip(wrong, reasons, strict=True)
    ]
    reviews = [
        _request("review", outcome=outcome, mistakes="\n\n".join(shown[start : start + _BATCH_SIZE]))
        for start in range(0, len(shown), _BATCH_SIZE)
    ]
    advice = [one for reply in critic.ask_all(reviews) for one in _instructions(critic, reply)]
    if not advice:
        return []
    merging = _request(
        "consolidate", outcome=outcome, advice="\n".join(f"- {as_data(one)}" for one in advice)
    )
    return _instructions(critic, critic.ask(merging))


def _mistakes(predictor: Predictor, cases: Sequence[Labelled], wanted: int) -> list[Labelled]:
    wrong: list[Labelled] = []
    for start in range(0, min(len(cases), wanted * _TRIES_FOR_A_MISTAKE), wanted):
        tried = cases[start : start + wanted]
        verdicts = predictor.verdicts([case for case, _ in tried])
        wrong += [
            one for one, verdict in zip(tried, verdicts, strict=True) if verdict.says is (not one.label)
        ]
        if len(wrong) >= wanted:
            break
    return wrong[:wanted]


def _request(name: str, **values: str) -> Request:
    return Request(_WORDS["instructions"], _WORDS[name].format(**values), _ADVICE_TOKENS)


def _instructions(critic: Chat, reply: Reply) -> list[str]:
    items = [] if reply.ending == "refused" else read_items(reply.whole_lines)
    listed = [item for item in items if item.is_marked] or [item for item in items if not item.is_heading]
    if not listed:
        critic.note_unreadable(reply)
    texts = (": ".join(filter(None, (item.name, item.rest)))[:_LONGEST_INSTRUCTION] for item in listed)
    return list(dict.fromkeys(texts))[:_MOST_INSTRUCTIONS]
