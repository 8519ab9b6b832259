import pytest
from openpyxl import Workbook

from aetio import AetioError, Seed, Slots
from aetio.patterns.bootstrap.seed_files import read_seed_file

SEEDS = [Seed("sciatica", "disc herniation"), Seed("vertigo", "Ménière disease")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "sciatica, disc herniation\nvertigo,Ménière disease",
        "effect\tcause\r\nsciatica\tdisc herniation\r\n\r\nvertigo\tMénière disease\r\n",
        'sep=;\n"Symptom";"Disease"\n"sciatica";"disc herniation";\n;;\nvertigo;Ménière disease\n',
        "My seeds, 2024\n\nNo.,CAUSES,Symptom name,note\n"
        "1,disc herniation,sciatica,common\n2,Ménière disease,vertigo\n",
        "# pairs\n,sciatica,disc herniation\n,vertigo,Ménière disease\n,Sciatica,disc herniations\n",
        "My seeds\n\nsciatica,disc herniation\nvertigo,Ménière disease\n",
    ],
)
def test_files_as_people_save_them(tmp_path, text, encoding):
    (path := tmp_path / "seeds.csv").write_bytes(text.encode(encoding))
    assert read_seed_file(path) == SEEDS


def test_a_workbook(tmp_path):
    workbook = Workbook()
    for row in (["Seeds"], [], ["Drug", "Disease"], *([seed.cause, seed.effect] for seed in SEEDS)):
        workbook.active.append(row)
    workbook.save(path := tmp_path / "seeds.xlsx")
    assert read_seed_file(path) == SEEDS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"fever,flu\ncough\n", "line 2: 'cough' is not two names"),
        (b"polyuria,diabetes, type 2\n", "line 1.*Quote a name with a comma"),
        (b"effect,cause\npolyuria,diabetes, type 2\n", "line 2.*Quote a name with a comma"),
        (b'fever,"flu\ncough,asthma\n', "Check its quotes"),
        (b"disease,treatment\ngout,colchicine\n", "line 1.*looks like a header"),
        (b"effect,cause\n", "there is no seed"),
        (b"fever,flu\n" * 20_000, "size limit"),
        (b"PK\x05\x06" + bytes(18), "no sound xlsx"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_says_why(tmp_path, content, message):
    (path := tmp_path / "seeds").write_bytes(content)
    with pytest.raises(AetioError, match=message):
        read_seed_file(path)


def test_a_header_may_use_the_sets_own_names(tmp_path):
    (path := tmp_path / "seeds").write_text("Treatment,Disease\ncolchicine,gout\n")
    assert read_seed_file(path, Slots(effect_name="disease", cause_name="treatment")) == [
        Seed("gout", "colchicine")
    ]
