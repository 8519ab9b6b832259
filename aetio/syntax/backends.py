"""Parsers by name: `builtin`, `spacy:PIPELINE` or `stanza:PACKAGE`."""

from functools import cache
from importlib.util import find_spec

from aetio.errors import AetioError
from aetio.syntax.parser import Parser

BUILTIN = "builtin"


@cache
def load_parser(name: str = BUILTIN) -> Parser:
    # Each import takes from a tenth of a second to several, and a query needs none of them.
    if name == BUILTIN:
        from aetio.syntax.builtin import BuiltinParser

        return BuiltinParser()
    library, _, model = name.partition(":")
    if library not in ("spacy", "stanza") or not model:
        raise AetioError(f"There is no parser {name!r}. Use builtin, spacy:PIPELINE or stanza:PACKAGE.")
    if find_spec(library) is None:
        raise AetioError(f'The parser {name} needs {library}. Install it: pip install "aetio[{library}]"')
    if library == "spacy":
        from aetio.syntax.spacy_parser import SpacyParser

        return SpacyParser.load(model)
    from aetio.syntax.stanza_parser import StanzaParser

    return StanzaParser.load(model)
