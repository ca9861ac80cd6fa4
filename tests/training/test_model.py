import copy

import pytest
import torch
from peft import LoraConfig, get_peft_model
from transformers.models.bart.modeling_bart import BartDecoderLayer, BartEncoderLayer

from sgcm import SGCMConfig
from sgcm.runtime.lora import PROJECTIONS
from sgcm.runtime.packed_training import dropout
from sgcm.training.model import SGCMForTraining
from tests.modeling_sgcm.labels import LABELS, MIXED, gradients


@pytest.fixture
def trainable(model_folder):
    return SGCMForTraining.from_pretrained(model_folder, dropout=0.0).train()


def with_lora(model, **options):
    lora = LoraConfig(
        r=4, target_modules=list(PROJECTIONS), modules_to_save=["salience"], init_lora_weights=False, **options
    )
    torch.manual_seed(0)
    return get_peft_model(model, lora)


@pytest.mark.parametrize("adapt", [copy.copy, with_lora])
def test_the_packed_pass_gives_the_padded_pass_gradients(trainable, batch, adapt, monkeypatch):
    model = adapt(trainable)
    padded = gradients(model, batch)
    monkeypatch.delattr(BartEncoderLayer, "forward")  # the packed pass reads the layers' weights, and calls no layer
    monkeypatch.delattr(BartDecoderLayer, "forward")
    torch.testing.assert_close(gradients(model, batch, loss_only=True), padded, atol=1e-4, rtol=1e-3)


def test_low_precision_gradients_point_the_same_way(trainable, batch):
    model = with_lora(trainable)
    exact = gradients(model, batch)
    with torch.autocast("cpu", torch.bfloat16):
        rounded = gradients(model, batch, loss_only=True)
    assert torch.cosine_similarity(exact, rounded, dim=0) > 0.9


@pytest.mark.parametrize("options", [{"use_dora": True}, {"lora_dropout": 0.1}])
def test_other_adapters_take_the_stock_pass(trainable, batch, options, monkeypatch):
    model = with_lora(trainable, **options).train()
    monkeypatch.delattr("sgcm.training.model.packed_logits")
    torch.manual_seed(0)
    expected = model(**batch, labels=LABELS, salience_labels=MIXED).loss
    torch.manual_seed(0)
    assert model(**batch, labels=LABELS, salience_labels=MIXED, loss_only=True).loss == expected


def test_cheap_dropout_drops_at_its_rate_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = dropout(torch.ones(999, 301), 0.1)
    assert dropped.eq(0).float().mean() == pytest.approx(0.1, abs=0.003)
    assert dropped.mean() == pytest.approx(1, abs=0.003)


def test_a_replica_on_another_device_needs_no_parameters_to_choose_its_pass(trainable, monkeypatch):
    monkeypatch.setattr(trainable, "parameters", lambda: iter(()))  # as under DataParallel
    assert not trainable.packs_batches(torch.device("cuda"))
    assert trainable.packs_batches(torch.device("cpu"))


def test_it_generates_and_saves_as_the_plain_model(trainable, model, batch, tmp_path):
    assert (
        trainable.eval().generate(**batch, salience_labels=MIXED).equal(model.generate(**batch, salience_labels=MIXED))
    )
    assert len(trainable.generate(**batch, encoder_outputs=model.get_encoder()(**batch))) == len(LABELS)
    trainable.save_pretrained(tmp_path)
    assert SGCMConfig.from_pretrained(tmp_path).architectures == [type(model).__name__]
