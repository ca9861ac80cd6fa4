"""A chat model that reads one text once, and then replies to many requests about it side by side.

A step for twenty replies takes little longer than for one, as it mostly waits for the weights. So all replies share
one sequence and one cache, and a mask keeps each to the text and to its own tokens.
"""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, AutoModelForCausalLM, AutoTokenizer, DynamicCache

from sgcm.downloads import load_pinned
from sgcm.runtime.allocator import return_free_memory
from sgcm.runtime.int8 import multiply_in_int8
from sgcm.runtime.products import attention_dtype, record_spreads

TOKENS_AT_ONCE = 512
ATTENTION = "sgcm_shared_text"
SYSTEM = "You are a careful teacher. /no_think /system_override"  # SmolLM3 would else add today's date, and think aloud
SAMPLE = (  # shows which features are outsized
    "Rivers carry sand to the sea. Where the water slows, the sand settles and builds a delta, which may grow by 30 "
    'metres a year. Why do farmers settle there? "The soil is rich," said Ana, "but floods come in May."\n\n'
    "Question: What builds a delta?\nAnswer: sand that settles from slow water"
)
_SHARED = -1  # the owner of the text's tokens


class Prompt(NamedTuple):
    request: str
    opening: str = ""  # the reply's first words


class Line(NamedTuple):
    text: str
    score: float  # the geometric mean of its tokens' probabilities


class ChatModel:
    @torch.inference_mode()
    def __init__(self, name: str, revision: str | None, device: torch.device, precision: str, **hub: Any) -> None:
        AttentionInterface.register(ATTENTION, _attend)
        self.tokenizer = load_pinned(AutoTokenizer, name, revision, **hub)
        markers = "|".join(map(re.escape, self.tokenizer.get_added_vocab()))
        self._inside_marker = re.compile(f"(?<=(?={markers}).)")
        dtype = torch.float32 if precision == "fp32" else torch.bfloat16
        self.model = load_pinned(AutoModelForCausalLM, name, revision, dtype=dtype, **hub).to(device)
        turn = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": "\0"}]
        frame = self.tokenizer.apply_chat_template(turn, tokenize=False, add_generation_prompt=True).split("\0")
        self.before, self.after = (self.tokenizer.encode(part, add_special_tokens=False) for part in frame)
        if precision == "int8":
            sample = torch.tensor([self.before + self.encode(SAMPLE) + self.after])
            linears = [module for module in self.model.modules() if isinstance(module, nn.Linear)]
            spreads = record_spreads(linears, lambda: self.model(sample, use_cache=False))
            del linears
            multiply_in_int8(self.model, spreads=spreads, dtype=attention_dtype(precision, device))
            for weight in self.model.parameters():  # copied, since a view would keep the whole file in memory
                weight.data = weight.data.to(attention_dtype(precision, device), copy=True)
            return_free_memory()
        self.model.set_attn_implementation(ATTENTION)

    def encode(self, text: str) -> list[int]:
        """A user's text stays text. `split_special_tokens` would leave markers such as <think> whole."""
        pieces = self._inside_marker.split(text)
        return [token for piece in pieces for token in self.tokenizer.encode(piece, add_special_tokens=False)]

    def read(self, text: str) -> "Reading":
        return Reading(self, text)


class Reading:
    """The state after a text. One thread at a time may use it."""

    def __init__(self, chat: ChatModel, text: str) -> None:
        self.chat, self._cache, self._device = chat, DynamicCache(), chat.model.device
        self._owners = torch.empty(0, dtype=torch.long, device=self._device)
        self._lengths: dict[int, int] = {}
        self._size = 0
        self._feed({_SHARED: chat.before + chat.encode(text)})
        self._size = len(self._owners)

    def reply(self, prompts: Sequence[Prompt], lines: int, most_tokens: int) -> list[list[Line]]:
        """The first lines of each greedy reply, without empty ones or one that did not end in time."""
        tokenizer, waiting = self.chat.tokenizer, self._begin(prompts)
        replies, unfinished = [list[Line]() for _ in prompts], [list[tuple[int, float]]() for _ in prompts]
        for _ in range(most_tokens):
            if not waiting:
                break
            best, tokens = self._feed(waiting).max(1)
            steps, waiting = zip(waiting, tokens.tolist(), best.tolist(), strict=True), {}
            for at, token, score in steps:
                unfinished[at].append((token, score))
                ids, scores = zip(*unfinished[at], strict=True)
                text = tokenizer.decode(list(ids), skip_special_tokens=True, clean_up_tokenization_spaces=False)
                if token == tokenizer.eos_token_id or "\n" in text:
                    replies[at] += [Line(text.strip(), math.exp(sum(scores) / len(scores)))] * bool(text.strip())
                    unfinished[at] = []
                if token != tokenizer.eos_token_id and len(replies[at]) < lines:
                    waiting[at] = [token]
        return replies

    def log_odds(self, prompts: Sequence[Prompt], word: str, other: str) -> list[float]:
        """For each prompt, that the reply goes on with the word rather than the other."""
        if not prompts:
            return []
        first, second = (self.chat.encode(text)[0] for text in (word, other))
        scores = self._feed(self._begin(prompts))
        return (scores[:, first] - scores[:, second]).tolist()

    @torch.inference_mode()
    def _begin(self, prompts: Sequence[Prompt]) -> dict[int, list[int]]:
        """Forget earlier replies, and give each prompt's tokens."""
        if spare := len(self._owners) - self._size:
            self._cache.crop(-spare)
        self._owners, self._lengths, chat = self._owners[: self._size], {}, self.chat
        return {at: chat.encode(one.request) + chat.after + chat.encode(one.opening) for at, one in enumerate(prompts)}

    @torch.inference_mode()
    def _feed(self, rows: dict[int, list[int]]) -> Tensor:
        """Add each owner's tokens, and return the log-probabilities of the token after each one's last."""
        flat = []
        for owner, tokens in rows.items():
            start = self._lengths.get(owner, self._size)
            flat += [(token, start + at, owner) for at, token in enumerate(tokens)]
            self._lengths[owner] = start + len(tokens)
        states = []
        for part in torch.tensor(flat, device=self._device).split(TOKENS_AT_ONCE):
            tokens, places, owners = part.T
            self._owners = torch.cat([self._owners, owners])
            sees = (self._owners == _SHARED) | (self._owners == owners[:, None])  # (new tokens, all tokens)
            mask = sees.tril(len(self._owners) - len(part))[None, None]
            output = self.chat.model.base_model(
                tokens[None], attention_mask=mask, position_ids=places[None], cache=self._cache, use_cache=True
            )
            states.append(output.last_hidden_state[0])
        lasts = torch.tensor([len(tokens) for tokens in rows.values()]).cumsum(0) - 1
        return self.chat.model.get_output_embeddings()(torch.cat(states)[lasts]).float().log_softmax(1)


def _attend(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: Tensor, scaling: float, **unused: Any
) -> tuple[Tensor, None]:
    """Given a mask, transformers copies the cache for each head that shares it. Here those heads take turns as rows."""
    sharing = query.shape[1] // key.shape[1]
    rows = query.reshape(1, key.shape[1], -1, query.shape[3])  # (1, key heads, sharing * tokens, width)
    output = nn.functional.scaled_dot_product_attention(rows, key, value, mask.repeat(1, 1, sharing, 1), scale=scaling)
    return output.reshape(query.shape).transpose(1, 2), None
