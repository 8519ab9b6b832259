"""The bootstrapping loop as questions and answers in a terminal."""

from typing import TYPE_CHECKING

import click

from aetio.cli.output import note, printable, printable_lines, wrapped
from aetio.cli.search import match_lines
from aetio.errors import AetioError
from aetio.plurals import counted

if TYPE_CHECKING:
    from aetio.patterns.bootstrap.records import Suggestion
    from aetio.patterns.bootstrap.session import Bootstrap

_EXAMPLES, _MARKED = 3, 10
_ABOUT_A_PATTERN = {"a": "accept", "r": "reject", "s": "skip", "m": "mark a sample", "e": "edit"}
_ALWAYS = {"n": "next round", "u": "undo", "q": "quit"}


def suggestion_line(suggestion: "Suggestion") -> str:
    text = click.style(
        printable(suggestion.wording.filled({"effect": "effect", "cause": "cause"})), bold=True
    )
    return f"{text}  ({counted(suggestion.seeds, 'seed')}, {counted(suggestion.matches, 'match')})"


def review_loop(work: "Bootstrap") -> None:
    skipped: set[str] = set()
    advice = ""
    while True:
        suggestions = work.suggestions(10 + len(skipped))
        progress = work.progress(suggestions)
        if advice != (advice := f"Round {len(progress.pairs)}. {progress.advice}"):
            click.echo(f"\n{wrapped(advice, 0)}")
        suggestion = next((one for one in suggestions if one.pattern not in skipped), None)
        if suggestion:
            _show(work, suggestion)
        choices = (_ABOUT_A_PATTERN if suggestion else {}) | _ALWAYS
        if (choice := _ask(choices)) == "q":
            note(f"Saved. `aetio bootstrap export` writes its {counted(len(progress.matches), 'pattern')}.")
            return
        try:
            if choice == "n":
                _next_round(work)
                skipped.clear()
            elif choice == "u":
                note(f"Undone: {work.undo()}.")
            elif suggestion and choice == "s":
                skipped.add(suggestion.pattern)
            elif suggestion:
                _act_on(work, suggestion, choice)
        except AetioError as error:
            click.echo(printable_lines(str(error)), err=True)


def _ask(choices: dict[str, str]) -> str:
    menu = ", ".join(f"{key}: {meaning}" for key, meaning in choices.items())
    choice: str = click.prompt(
        f"\n{menu}", type=click.Choice(list(choices), False), show_choices=False, prompt_suffix="? "
    )
    return choice


def _show(work: "Bootstrap", suggestion: "Suggestion") -> None:
    click.echo(f"\n{suggestion_line(suggestion)}")
    for example in work.sample(suggestion.pattern, _EXAMPLES):
        click.echo(match_lines(example.match))


def _act_on(work: "Bootstrap", suggestion: "Suggestion", choice: str) -> None:
    if choice == "m":
        _mark(work, suggestion.pattern)
    elif choice == "e":
        edited = work.preview(click.prompt("Pattern", default=suggestion.pattern))
        _show(work, edited)
        if click.confirm("Accept this instead"):
            work.decide(edited.pattern, "accept", instead_of=suggestion.pattern)
    else:
        work.decide(suggestion.pattern, _ABOUT_A_PATTERN[choice])


def _mark(work: "Bootstrap", pattern: str) -> None:
    marked = work.state().marks.get(pattern, {})
    for example in work.sample(pattern, len(marked) + _MARKED):
        if example.place not in marked:
            click.echo(f"\n{match_lines(example.match)}")
            if (choice := _ask({"y": "right", "x": "wrong", "q": "enough"})) == "q":
                break
            work.mark(pattern, example.place, example.pair, choice == "y")
    if precision := work.state().precision(pattern):
        click.echo(str(precision))


def _next_round(work: "Bootstrap") -> None:
    seeds = [proposal.seed for proposal in work.proposals()]
    for number, seed in enumerate(seeds, start=1):
        click.echo(printable(f"{number:>3}. {seed.effect} | {seed.cause}"))
    typed = click.prompt("The numbers of any that are wrong", default="", show_default=False) if seeds else ""
    numbers = {str(number): seed for number, seed in enumerate(seeds, start=1)}
    if unknown := [word for word in typed.replace(",", " ").split() if word not in numbers]:
        raise AetioError(f"{unknown[0]!r} is not the number of a pair, so the round has not started.")
    wrong = [numbers[word] for word in typed.replace(",", " ").split()]
    work.next_round({"right": [seed for seed in seeds if seed not in wrong], "wrong": wrong})
