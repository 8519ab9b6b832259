import shutil

import pytest

from aetio import AetioError, Index, LimitError, Seed, Slots
from tests.relations import CAUSED_BY, PAIRS, SECONDARY_TO, SENTENCES


@pytest.fixture
def index(index_of):
    return index_of(*SENTENCES)


@pytest.fixture
def work(index):
    index.bootstrap("my set").start([Seed(*PAIRS[0])])
    return index.bootstrap("my set")


def test_rounds_find_new_wordings_until_they_stop_paying(index, work, tmp_path):
    assert work.suggestions()[0].pattern == CAUSED_BY
    work.decide(CAUSED_BY, "accept")
    assert {proposal.seed for proposal in work.proposals()} == {Seed(*pair) for pair in PAIRS[1:]}
    work.next_round()
    second = work.suggestions()[:2]
    assert {one.wording.text for one in second} == {"___ secondary to ___", "___ leads to ___"}
    assert [(one.seeds, one.matches, one.new_pairs) for one in second] == [(3, 4, 1)] * 2
    for one in second:
        work.decide(one.pattern, "accept")
    work.next_round()
    for one in work.suggestions():
        work.decide(one.pattern, "reject")
    progress = work.progress(work.suggestions())
    assert (progress.pairs, progress.next) == ([6, 8, 8], "export")

    (path := tmp_path / "set.patterns").write_text(work.export())
    assert [cause.name for cause in index.causes("diplopia", patterns=path).causes] == ["sarcoidosis"]
    assert {mention.pattern for mention in index.extract(patterns=path)} == {
        "was-caused-by",
        "secondary-to",
        "leads-to",
    }


def test_a_set_outside_medicine_extracts_too(index_of, tmp_path):
    index = index_of("The roads were damaged by frost.", "The bridges were damaged by salt.")
    work = index.bootstrap("roads")
    work.start([Seed("roads", "frost")])
    work.decide(work.suggestions()[0].pattern, "accept")
    (path := tmp_path / "set.patterns").write_text(work.export())
    assert [mention.effect.text for mention in index.extract(patterns=path)] == ["roads", "bridges"]


def test_undo_goes_back_step_by_step(work):
    states = [work.state()]
    for step in (
        lambda: work.decide(CAUSED_BY, "accept"),
        lambda: work.vet(Seed(*PAIRS[1]), "wrong"),
        work.next_round,
        lambda: work.decide("<>effect:fever is $triggered by <>cause:flu", "accept", instead_of=CAUSED_BY),
        lambda: work.change_seeds([Seed(*PAIRS[0])], "left out"),
    ):
        step()
        states.append(work.state())
    assert states[-1].seeds_that_are("wrong") == [Seed(*PAIRS[1])]
    assert states[-1].patterns(accepted=False) == [CAUSED_BY]
    while len(states) > 1:
        assert work.state() == states.pop()
        work.undo()
    with pytest.raises(AetioError, match="nothing to undo"):
        work.undo()


def test_a_stale_tab_loses_nothing_and_undoes_nothing_unseen(index, work):
    other = Index(index.folder).bootstrap("my set")
    work.decide(CAUSED_BY, "accept")
    seen = work.state().last[0].id
    other.decide(SECONDARY_TO, "accept")
    with pytest.raises(AetioError, match="another tab"):
        work.undo(seen)
    other.next_round(after=1)
    with pytest.raises(AetioError, match="round 2 already"):
        work.next_round({"right": [Seed("pain", "gout")]}, after=1)
    assert (work.state().round, work.state().patterns(accepted=True)) == (2, [CAUSED_BY, SECONDARY_TO])


def test_marks_outlive_the_index_and_set_the_trust(index, work, write_corpus):
    work.decide(CAUSED_BY, "accept")
    sample = work.sample(CAUSED_BY, 5)
    for place, example in enumerate(sample):
        work.mark(CAUSED_BY, example.place, example.pair, is_right=place > 1)
    assert "[causes 0.7]\n# [effect] was caused by [cause] (3 of 5 right" in work.export()
    wrong = {example.match.captures["effect"].text for example in sample[:2]}
    assert wrong.isdisjoint(proposal.seed.effect for proposal in work.proposals())

    shutil.rmtree(index.folder)
    records = [{"id": str(place), "abstract": text} for place, text in enumerate(SENTENCES)][::-1]
    Index(index.folder).add(write_corpus(*records[:-3]))
    Index(index.folder).add(write_corpus(*records[-3:]))
    again = Index(index.folder).bootstrap("my set")
    assert again.sample(CAUSED_BY, 6)[:5] == sample
    assert set(again.state().marks[CAUSED_BY]) == {example.place for example in sample}


def test_an_example_may_use_the_sets_own_names(index):
    work = index.bootstrap("named")
    work.start([Seed(*PAIRS[0])], slots=Slots(effect_name="sign", cause_name="disease"))
    assert work.preview("sign:pain is $caused by disease:gout").wording.blanks == ("effect", "cause")


def test_bad_steps_are_refused_and_not_saved(index, work):
    before = work.state()
    for step, message in (
        (lambda: work.start([Seed("a", "b")]), "already"),
        (lambda: work.decide("fever >nmod_due_to cause:[]", "accept"), "two blanks"),
        (lambda: work.change_seeds([Seed("gout", "Gout")]), "no pair"),
        (lambda: work.sow([]), "no new seeds"),
        (work.export, "no accepted pattern"),
        (work.next_round, "no new seeds"),
        (index.bootstrap("my sett").suggestions, "Did you mean my set"),
        (lambda: index.bootstrap("../x"), "cannot name"),
    ):
        with pytest.raises(AetioError, match=message):
            step()
    with pytest.raises(LimitError, match="1,000"):
        work.change_seeds([Seed("pain", f"cause {number}") for number in range(1000)])
    assert work.state() == before
