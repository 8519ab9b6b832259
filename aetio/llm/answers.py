"""Read a yes, a no or a refusal."""

import math
import re

from aetio.llm.messages import Reply

_REFUSAL = re.compile(
    r"\W*(?:(?:i'm|i am) (?:\w+ )?sorry|i apologi[sz]e|sorry,|unfortunately,? i\b|as an ai"
    r"|as a (?:large )?language model"
    r"|i (?:cannot|can't|can not|won't|will not|am unable|am not able|must decline)|i'm (?:unable|not able))"
)
_LISTED = re.compile(r"^\W*(?:\d+[.):]|[-*•])\s*\S", re.M)
_OPENING = re.compile(
    r"\W*(?:(?:final |my |the )?(?:answer|verdict|prediction)(?: is)?\W*)?"
    r"(yes|no)\b(?! (?!it\b|the\b|this\b|there\b|because\b)[a-z]|[-/]\w)",
    re.I,
)
_CLOSING = re.compile(r"(?:^|answer(?: is)?|verdict|prediction|[.:])[^\w\n]*(yes|no)\W*$", re.I | re.M)


def is_refusal(text: str) -> bool:
    """A disclaimer before a list is none."""
    return _REFUSAL.match(text[:200].lower().replace("’", "'")) is not None and not _LISTED.search(
        text.replace("\\n", "\n")
    )


def yes_or_no(reply: Reply) -> bool | None:
    """None if it says neither, or both. "No doubt it does" is no no."""
    if reply.ending == "refused":
        return None
    opening = _OPENING.match(reply.text) or re.match(r"\W*(yes)\b(?!(?: or | and |/)no)", reply.text, re.I)
    words = {word.lower() for word in _CLOSING.findall(reply.text[-500:])} | (
        {opening[1].lower()} if opening else set()
    )
    return words == {"yes"} if len(words) == 1 else None


def probability_of_yes(reply: Reply) -> float | None:
    """From the first token, if the model gives its odds and was about to say one or the other."""
    shares = {"yes": 0.0, "no": 0.0}
    for token, odds in reply.first_tokens.items():
        if (word := bare_word(token)) in shares:
            shares[word] += math.exp(min(odds, 0))
    return shares["yes"] / total if (total := sum(shares.values())) > 0.2 else None


def bare_word(token: str) -> str:
    return token.strip(' \n"*▁Ġ').lower()
