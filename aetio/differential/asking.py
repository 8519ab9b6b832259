"""Put one case to several models at once."""

from collections.abc import Sequence
from pathlib import Path

from aetio.errors import AetioError
from aetio.llm.chat import Chat
from aetio.llm.messages import Request, as_data
from aetio.threads import as_finished
from aetio.word_lists import read_settings

_PROMPTS = read_settings(Path(__file__).with_name("data") / "prompts.toml")
_MOST_TOKENS = 400


def ask_models(case: str, chats: Sequence[Chat]) -> tuple[dict[str, str], dict[str, str]]:
    """Each one's answer, and for one that failed, the reason. The others still count."""
    request = Request(_PROMPTS["instructions"], _PROMPTS["prompt"].format(case=as_data(case)), _MOST_TOKENS)

    def ask(chat: Chat) -> tuple[str, str]:
        try:
            reply = chat.ask(request)
        except AetioError as error:
            return "", str(error)
        return ("", "It refused.") if reply.ending == "refused" else (reply.whole_lines, "")

    outcomes = {
        chats[place].spec.name: outcome for place, outcome in sorted(as_finished(ask, chats, len(chats)))
    }
    return (
        {name: answer for name, (answer, _) in outcomes.items()},
        {name: problem for name, (_, problem) in outcomes.items() if problem},
    )
