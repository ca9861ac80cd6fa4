import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoModelForSeq2SeqLM

from sgcm import PointerGeneratorConfig, PointerGeneratorForQG
from sgcm.modeling_pointer.encoder import Memory
from sgcm.modeling_pointer.pointer import DECISIONS, decisions, extended_logits
from sgcm.modeling_pointer.search import search
from sgcm.processing.pointer_inputs import SPECIAL_TOKENS, PointerProcessor, Tagged
from sgcm.training.pointer_vocabulary import Vocabulary

WORDS = [*SPECIAL_TOKENS.values(), "Wer", "?", "die", "Kinder", "essen", "Kuchen"]
SENTENCES = ["Kinder essen die Quarkbällchen , die Zoë die backt", "Zoë isst", "die Kinder essen Kuchen"]


def build(**settings):
    torch.manual_seed(0)
    sizes = {"vocab_size": len(WORDS), "output_vocab_size": 7, "embedding_size": 12, "hidden_size": 16, "role_size": 0}
    model = PointerGeneratorForQG(PointerGeneratorConfig(**{**sizes, **settings}, tags={"pos": ["NN"]})).eval()
    for parameter in model.parameters():
        parameter.data.mul_(3)
    model.generation_config.max_new_tokens = 8
    return model, PointerProcessor(Vocabulary(WORDS, 7, {}).tokenizer(), model.config)


def encode(processor, sentence):
    words = sentence.split()
    return processor.encode(Tagged(words, {"pos": ["NN"] * len(words)}, words[0], [""] * len(words)), range(1))


def test_the_defaults_are_table_1():
    config = PointerGeneratorConfig()
    assert (config.hidden_size, config.embedding_size, config.dropout) == (300, 300, 0.3)
    assert config.feature_sizes == {"answer": 3, "pos": 25, "role": 25}


@pytest.mark.parametrize("settings", [{"hidden_size": 15}, {"output_vocab_size": 99}, {"format_version": 3}])
def test_an_impossible_config_is_refused(settings):
    with pytest.raises(Exception, match=r"must be even|cannot pass|Upgrade"):
        build(**settings)


def test_a_repeated_word_scores_its_maximum_added_to_its_generation_score():
    ids = torch.tensor([[2, 4, 2, 4, 7, 0]])  # of an output vocabulary of 3
    memory = Memory(copy_ids=ids, is_word=ids > 0, last_hidden_state=ids)
    generated, scores = torch.tensor([[[1.0, 2.0, 3.0]]]), torch.tensor([[[5.0, -2.0, 6.0, -1.0, 0.0, 9.0]]])
    never = -torch.inf
    assert extended_logits(generated, scores, memory).tolist() == [[[1, 2, 9, never, -1, never, never, 0, never]]]
    chosen = torch.tensor([[2, 1, 4]])
    kinds = decisions(generated.expand(1, 3, 3), scores.expand(1, 3, 6), memory, chosen)
    assert [DECISIONS[kind] for kind in kinds[0]] == ["Both", "Neither", "Neither"]
    kinds = decisions(generated.flip(-1).expand(1, 2, 3), scores.expand(1, 2, 6), memory, torch.tensor([[2, 0]]))
    assert [DECISIONS[kind] for kind in kinds[0]] == ["Copy", "Generate"]


@given(st.lists(st.sampled_from([*WORDS, "Zoë", "x"]), min_size=1, max_size=9), st.randoms())
def test_any_word_of_the_sentence_comes_back_intact(words, random):
    processor = build()[1]
    source, question = encode(processor, " ".join(words)), ["Wer", *random.sample(words, len(words)), "?"]
    assert processor.words([2, *processor.target(question, source)], source) == question


@pytest.mark.parametrize("settings", [{}, {"copy_feedback": True}, {"use_pointer": False}])
@pytest.mark.parametrize("beams", [1, 3])
def test_padding_and_the_cached_state_change_nothing(settings, beams):
    model, processor = build(**settings)
    sources = [encode(processor, sentence) for sentence in SENTENCES]
    together = search(model, processor, sources, num_beams=beams, max_new_tokens=8)
    alone = search(model, processor, sources, batch_size=1, num_beams=beams, max_new_tokens=8, use_cache=False)
    assert any(len(set(one.words)) > 1 for (one,) in together)
    assert [(one.words, one.decisions) for (one,) in together] == [(one.words, one.decisions) for (one,) in alone]
    assert [one.score for (one,) in together] == pytest.approx([one.score for (one,) in alone], abs=1e-5)


def test_a_pointer_never_writes_the_unknown_word_and_the_baseline_may():
    for use_pointer in (True, False):
        model, processor = build(use_pointer=use_pointer)
        model.generator.bias.data[model.config.unk_token_id] = 1000
        [[written]] = search(model, processor, [encode(processor, SENTENCES[0])], min_new_tokens=2)
        assert ("<unk>" in written.words) != use_pointer


def test_the_copy_step_fills_each_gap_by_its_neighbours():
    processor = build(use_pointer=False, output_vocab_size=10)[1]
    source = encode(processor, "Ola essen Zoë Kuchen die Quarkbällchen")
    filled = processor.fill_unknown(["Wer", "die", "<unk>", "?", "<unk>", "Kuchen", "<unk>"], source, range(1))
    assert filled == ["Wer", "die", "Quarkbällchen", "?", "Zoë", "Kuchen", "<unk>"]


def test_the_sampled_loss_estimates_the_whole_one():
    model, processor = build(use_pointer=False, vocab_size=2000, output_vocab_size=2000)
    source = encode(processor, SENTENCES[2])
    batch = processor.batch([source], [processor.target(["Wer", "essen", "?"], source)])
    estimates = torch.stack([model(**batch, sampled_words=400).loss for _ in range(30)])
    assert estimates.std() > 0
    assert estimates.mean().item() == pytest.approx(model(**batch).loss.item(), abs=0.1)


def test_a_saved_model_loads_through_the_auto_class_and_generates_the_same(tmp_path):
    model, processor = build(copy_feedback=True)
    model.save_pretrained(tmp_path)
    loaded, batch = AutoModelForSeq2SeqLM.from_pretrained(tmp_path), processor.batch([encode(processor, SENTENCES[0])])
    assert torch.equal(loaded.generate(**batch, precision="fp32"), model.generate(**batch))
    with pytest.raises(ValueError, match="feature_ids"):
        loaded.generate(batch["input_ids"])
    with pytest.raises(ValueError, match="one of auto, fp32, bf16"):
        loaded.generate(**batch, precision="int8")
