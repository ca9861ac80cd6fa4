import inspect
import re

import pytest
import torch
from transformers import AutoModel, AutoModelForSeq2SeqLM, BartForConditionalGeneration

from sgcm import SGCMForConditionalGeneration
from tests.modeling_sgcm.labels import LABELS, MIXED, gradients

OTHER = torch.tensor([[0, 0, 1], *[[1, 0, -100]] * 4])


@pytest.mark.parametrize("attention", ["sdpa", "eager"])
def test_with_zero_salience_embeddings_the_logits_are_barts(model, bart_folder, batch, attention):
    bart = BartForConditionalGeneration.from_pretrained(bart_folder, attn_implementation=attention)
    model.set_attn_implementation(attention)
    expected = bart(**batch, labels=LABELS).logits
    assert not torch.allclose(model(**batch, labels=LABELS, salience_labels=MIXED).logits, expected, atol=1e-2)
    model.model.encoder.salience.embedding.weight.data.zero_()
    torch.testing.assert_close(model(**batch, labels=LABELS, salience_labels=MIXED).logits, expected)


def test_labels_change_the_keys_of_every_layer_and_no_values(model, batch):
    first, second = (
        model(**batch, decoder_input_ids=LABELS[:, :1], salience_labels=labels).cache.cross_attention_cache.layers
        for labels in (MIXED, OTHER)
    )
    assert len(first) == model.config.decoder_layers
    for one, other in zip(first, second, strict=True):
        assert torch.equal(one.values, other.values)
        assert not torch.allclose(one.keys, other.keys)


def test_each_passage_token_gets_its_sentences_embedding_and_other_tokens_none(model, processor):
    header, (one, two) = processor.header("Kim", None), processor.read("It rained. Kim sails.").sentences
    input_ids = torch.tensor([[*processor.join(header, [one, two]), model.config.pad_token_id]])
    plain, aware = model.model.encoder(input_ids, salience_labels=[[0, 1]]).last_hidden_state[0].chunk(2, dim=-1)
    table = torch.cat([model.model.encoder.salience.embedding.weight, torch.zeros(1, model.config.d_model)])
    rows = [2] * len(header) + [0] * len(one.token_ids) + [1] * len(two.token_ids) + [2, 2]
    torch.testing.assert_close(aware - plain, table[rows])


def test_hard_salience_is_the_predicted_label_and_soft_tends_to_it(model, batch):
    soft = model(**batch, labels=LABELS)
    given = model(**batch, labels=LABELS, salience_labels=soft.salience_logits.argmax(-1)).logits
    assert not torch.allclose(soft.logits, given, atol=1e-3)
    model.config.salience_temperature = 1e-6
    torch.testing.assert_close(model(**batch, labels=LABELS).logits, given)
    model.config.salience_temperature, model.config.salience_mode = 0.5, "hard"
    torch.testing.assert_close(model(**batch, labels=LABELS).logits, given)


def test_the_loss_is_the_sum_of_its_parts_and_salience_is_averaged_by_passage(model, batch):
    output = model(**batch, labels=LABELS, salience_labels=MIXED)
    by_passage = [torch.nn.functional.cross_entropy(*pair) for pair in zip(output.salience_logits, MIXED, strict=True)]
    torch.testing.assert_close(output.salience_loss, torch.stack(by_passage).mean())
    torch.testing.assert_close(output.question_loss, torch.nn.functional.cross_entropy(output.logits.mT, LABELS))
    assert output.loss == output.question_loss + output.salience_loss
    assert model(**batch, labels=LABELS, salience_labels=MIXED, return_dict=False)[0] == output.loss


@pytest.mark.parametrize(
    ("labels", "message"),
    [(MIXED[:, :2], "shape"), (MIXED * 2, "must be 0, 1"), (MIXED.abs().clamp(max=1), "does not have")],
)
def test_labels_that_do_not_fit_are_refused(model, batch, labels, message):
    with pytest.raises(ValueError, match=message):
        model(**batch, labels=LABELS, salience_labels=labels)
    with pytest.raises(ValueError, match=message):
        model.generate(**batch, salience_labels=labels, precision="fp32")


def test_loading_bart_initialises_the_new_weights_and_ties_the_old(bart_folder):
    model = SGCMForConditionalGeneration.from_pretrained(bart_folder)
    salience = model.model.encoder.salience
    assert 0.1 < salience.embedding.weight.std() < 0.3
    assert not salience.classifier.bias.any()
    assert model.model.encoder.embed_tokens.weight is model.model.shared.weight is model.lm_head.weight


@pytest.mark.parametrize("auto", [AutoModel, AutoModelForSeq2SeqLM])
def test_save_and_load_keep_the_logits(model, batch, tmp_path, auto):
    model.save_pretrained(tmp_path)
    assert torch.equal(
        auto.from_pretrained(tmp_path)(**batch, labels=LABELS).logits, model(**batch, labels=LABELS).logits
    )


@pytest.fixture
def trainable(model_folder):
    return SGCMForConditionalGeneration.from_pretrained(model_folder, dropout=0.0).train()


@pytest.mark.parametrize("reentrant", [True, False])
def test_activation_checkpointing_keeps_the_gradients(trainable, batch, reentrant):
    expected = gradients(trainable, batch)
    trainable.activation_checkpointing_enable({"use_reentrant": reentrant})
    torch.testing.assert_close(gradients(trainable, batch), expected)


def test_the_cache_counts_under_its_older_name_too(model, batch):
    whole = model(**batch, decoder_input_ids=LABELS[:, :3]).logits[:, 2:]
    cache = model(**batch, decoder_input_ids=LABELS[:, :2]).cache
    with pytest.warns(FutureWarning, match="past_key_values"):
        last = model(**batch, decoder_input_ids=LABELS[:, 2:3], past_key_values=cache).logits
    torch.testing.assert_close(last, whole, atol=1e-4, rtol=0)


def test_every_argument_of_forward_is_documented():
    forward = SGCMForConditionalGeneration.forward
    named = set(inspect.signature(forward).parameters) - {"self", "kwargs"}
    assert set(re.findall(r"(?m)^ {12}(\w+):", forward.__doc__)) == named
