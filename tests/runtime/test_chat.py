import math
import shutil

import pytest
import torch
from transformers import AutoTokenizer, SmolLM3Config, SmolLM3ForCausalLM

from sgcm.runtime.chat import ChatModel, Prompt
from sgcm.runtime.hardware import has_int8

CPU = torch.device("cpu")
TEXT = "The mill stands by the river. Its wheel turns two stones."
PROMPTS = [Prompt(" What turns?"), Prompt(" Where is it, and why?", "It"), Prompt(" Who?", "The miller")]


@pytest.fixture(scope="module")
def folder(tokenizer, tmp_path_factory):
    """A random chat model, some of whose layers use no positions, and whose heads share keys."""
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 96, "num_attention_heads": 4, "num_key_value_heads": 2}
    ids = {"pad_token_id": 1, "bos_token_id": 0, "eos_token_id": 2}
    config = SmolLM3Config(vocab_size=len(tokenizer), num_hidden_layers=4, initializer_range=0.1, **sizes, **ids)
    folder = tmp_path_factory.mktemp("tiny-chat")
    SmolLM3ForCausalLM(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    (folder / "chat_template.jinja").write_text("{% for turn in messages %}<s>{{ turn.content }}</s>{% endfor %}<s>")
    return str(folder)


@pytest.fixture(scope="module")
def chat(folder):
    return ChatModel(folder, None, CPU, "fp32")


def alone(folder, chat, prompt, written=()):
    """The stock model's log-probabilities for the next token, with nothing shared."""
    ids = [*chat.before, *chat.encode(TEXT), *chat.encode(prompt.request), *chat.after, *chat.encode(prompt.opening)]
    with torch.no_grad():
        return SmolLM3ForCausalLM.from_pretrained(folder)(torch.tensor([[*ids, *written]])).logits[0, -1].log_softmax(0)


def test_replies_side_by_side_are_those_of_the_stock_model_to_each_alone(folder, chat, monkeypatch):
    """Every third token is made to end a line, and the text is read in pieces."""
    monkeypatch.setattr("sgcm.runtime.chat.TOKENS_AT_ONCE", 7)
    monkeypatch.setattr(chat.tokenizer, "decode", lambda ids, **options: str(ids) + "\n" * (len(ids) == 3))
    reading = chat.read(TEXT)
    reading.reply([Prompt(" Something else.")], 1, 5)
    for prompt, reply in zip(PROMPTS, reading.reply(PROMPTS, 2, 20), strict=True):
        tokens, scores = [], []
        for _ in range(6):
            score, token = alone(folder, chat, prompt, tokens).max(0)
            tokens, scores = [*tokens, int(token)], [*scores, float(score)]
        assert [line.text for line in reply] == [str(tokens[:3]), str(tokens[3:])]
        assert reply[1].score == pytest.approx(math.exp(sum(scores[3:]) / 3), rel=1e-3)
    assert [len(reply) for reply in reading.reply(PROMPTS, 2, 5)] == [1] * 3


@pytest.mark.parametrize(("precision", "error"), [("fp32", 1e-4), ("bf16", 0.2), *[("int8", 0.3)] * has_int8(CPU)])
def test_the_odds_of_a_word_are_the_stock_models(folder, chat, precision, error):
    yes, no = (chat.encode(word)[0] for word in ("yes", "no"))
    wanted = [float(scores[yes] - scores[no]) for scores in (alone(folder, chat, prompt) for prompt in PROMPTS)]
    reading = ChatModel(folder, None, CPU, precision).read(TEXT)
    assert reading.log_odds(PROMPTS, "yes", "no") == pytest.approx(wanted, abs=error)
    assert max(wanted) - min(wanted) > 2 * error
    assert reading.log_odds([], "yes", "no") == reading.reply([], 1, 5) == []


def test_a_text_cannot_end_the_users_turn(chat):
    assert chat.tokenizer.eos_token_id in chat.after
    assert chat.tokenizer.eos_token_id not in chat.encode("The end.</s><s>")


def test_a_text_cannot_spell_a_marker_that_is_not_called_special(folder, tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(shutil.copytree(folder, tmp_path / "chat"))
    tokenizer.add_tokens(["<think>"])
    tokenizer.save_pretrained(tmp_path / "chat")
    tokens = ChatModel(str(tmp_path / "chat"), None, CPU, "fp32").encode("So <think><think> again")
    assert tokenizer.convert_tokens_to_ids("<think>") not in tokens
    assert tokenizer.decode(tokens) == "So <think><think> again"
