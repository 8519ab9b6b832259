import pytest
import torch

from aetio.syntax.builtin import BuiltinParser
from scripts.training.encoding import Encoder, Inventory, common_features
from scripts.training.export import export
from scripts.training.learner import Learner
from scripts.training.network import Network, Shape
from scripts.training.treebanks import attachment_scores
from tests.handmade import tree

TREES = [
    tree("Gout/NN/nsubj/causes causes/VBZ/root/causes severe/JJ/amod/pain pain/NN/dobj/causes"),
    tree("Causes/NNS/root/Causes of/IN/prep/Causes fever/NN/pobj/of"),
]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_what_is_learned_survives_the_export(tmp_path):
    torch.manual_seed(0)
    encoder = Encoder()
    features = common_features(
        encoder.word_counts([encoder.unlabelled(gold.words) for gold in TREES]), least=1
    )
    tags = sorted({form.tag for gold in TREES for form in gold.forms})
    labels = sorted({label for gold in TREES for label in gold.labels})
    inventory = Inventory(features, ["pain"], tags, labels)
    shape = Shape(embedding=14, hidden=14, layers=2, arc=16, label=8, dropout=0, word_dropout=0)
    network = Network(shape, torch.tensor([[0.0], [1.0]]), len(features), len(tags), len(labels))
    examples = [encoder.labelled(gold, inventory) for gold in TREES]
    Learner(network, inventory, encoder).fit(lambda: examples, epochs=80, peak_rate=2e-2)

    export(network, inventory, tmp_path)
    parsed = BuiltinParser(tmp_path).parse([gold.text for gold in TREES]).trees()
    assert attachment_scores(TREES, parsed) == {"UAS": 100, "LAS": 100, "tags": 100}
