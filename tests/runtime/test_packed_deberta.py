from functools import partial

import pytest
import torch
from transformers import DebertaV2Config, DebertaV2Model

from sgcm.runtime.packed_deberta import PackedDeberta
from sgcm.runtime.products import layer_for
from tests.support import TINY_DEBERTA


@pytest.mark.parametrize(("length", "head"), [(5, 5), (37, 20), (64, 9)])
def test_packed_layers_equal_transformers_with_the_tail_hidden_from_the_head(length, head):
    torch.manual_seed(0)
    model = DebertaV2Model(DebertaV2Config(vocab_size=50, **TINY_DEBERTA)).eval()
    ids, seen = torch.randint(1, 50, (1, length)), torch.ones(1, length, length)
    seen[:, :head, head:] = 0
    with torch.no_grad():
        expected = model.encoder(model.embeddings(ids), seen).last_hidden_state[0]
        read = PackedDeberta(model, partial(layer_for, precision="fp32", spreads={}), torch.float32, 80)
        _, states = read([[3, 4, 5], ids[0].tolist()], [3, head])
    torch.testing.assert_close(states[:length], expected, atol=1e-4, rtol=1e-4)
