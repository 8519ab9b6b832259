import pytest

from aetio.errors import AetioError
from aetio.normalizer import Concept, Kind
from aetio.normalizer.formats import read_vocabulary

OBO = r"""format-version: 1.2

[Term]
id: MESH:D006606
name: Hiccup ! a comment
synonym: "Hiccough" EXACT []
synonym: "\"Singultus\"" EXACT layperson [PMID:1]
synonym: "spasm" BROAD []
is_a: MESH:D012817 ! digestive signs

[Term]
id: X:2
name: spasm
is_obsolete: true

[Typedef]
id: part_of
name: spasm
"""
CTD = """# A notice, with a name and an id.
# Fields:
# DiseaseName\tDiseaseID\tAltDiseaseIDs\tDefinition\tParentIDs\tTreeNumbers\tSynonyms
#
Hiccup\tMESH:D006606\t\t"A spasm\tMESH:D012817\tC23\tHiccough|Singultus
"""
LAYOUTS = {
    "obo": OBO,
    "ctd": CTD,
    "biosyn": "D006606|123456||Hiccup|Hiccough\n\n123456||Singultus\n",
    "csv": "id,name,synonyms\r\nMESH:D006606,Hiccup,Hiccough|Singultus\r\n",
    "spreadsheet": '\ufeffOur terms;;\n;;\n"Name";"Concept ID";"Synonyms"\n'
    'Hiccup ;MESH:D006606;"Hiccough; Singultus"\n;;\n',
    "a column a synonym": "Code\tTerm\tSynonym 1\tSynonym 2\nMESH:D006606\tHiccup\tHiccough\tSingultus\n",
    "no header": "MESH:D006606\tHiccup\tHiccough|Singultus\n",
    "a row a synonym": "id,name\nMESH:D006606,Hiccup\nMESH:D006606,Hiccough\nMESH:D006606,Singultus\n",
}


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "terms.txt"
        path.write_bytes(text.encode())
        return read_vocabulary(path)

    return read


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_concept(read, layout):
    vocabulary = read(LAYOUTS[layout])
    concepts = {vocabulary.lookup(name) for name in ("hiccups", "hiccough", "singultus")}
    assert concepts == {Concept("MESH:D006606", "Hiccup", Kind.DISEASE)}
    assert vocabulary.lookup("spasm") is None


@pytest.mark.parametrize("text", [OBO, CTD])
def test_parents(read, text):
    assert read(text).parents("MESH:D006606") == ["MESH:D012817"]


def test_a_table_without_ids_uses_its_names(read):
    assert read("name,synonyms\nhiccup,singultus\n").lookup("singultus").id == "hiccup"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear colleague,\n", "not MEDIC, OBO or a table"),
        ("id,name\n", "has no concepts"),
        ("id,name\n1,fever\n2,pain, chest\n", "line 3: the row has more cells"),
        ("id,name\n,fever\n", "line 2: the row 'fever' has no id"),
        ("id,name\n7,\n", "line 2: the row '7' has no name"),
        ('id,name\n1,"fever\n2,cough\n', "Check its quotes"),
        ("D006606||Hiccup\nfever\n", "line 2: 'fever' is not like"),
        ("[Term]\nname: fever\n", "has no id"),
    ],
)
def test_bad_files(read, text, message):
    with pytest.raises(AetioError, match=message):
        read(text)


def test_real_medic(shared):
    vocabulary = read_vocabulary(shared / "data/gold/medic/CTD_diseases.tsv.gz")
    assert vocabulary.lookup("hiccoughs").id == "MESH:D006606"
