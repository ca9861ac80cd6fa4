"""The judge: one entailment model, adapted to score a pair, each of its options, and the set of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from sgcm.configuration import JudgeConfig
from sgcm.downloads import load_pinned
from sgcm.modeling_sgcm.adapters import add_adapter
from sgcm.processing.windows import covering_windows
from sgcm.quiz.cases import Case, Encoded, encode
from sgcm.runtime.allocator import return_free_memory
from sgcm.runtime.packed_deberta import PackedDeberta, deberta_spreads
from sgcm.runtime.products import attention_dtype, layer_for
from sgcm.runtime.workers import map_batches

PAIR_TESTS = ("right", "stands_alone", "matters")
OPTION_LABELS = ("good", "also right", "bad")
LONGEST_CASE = 1024  # tokens
TOKENS_AT_ONCE = 640


@dataclass(frozen=True)
class Verdict:
    """Probabilities. Each of a pair's tests supposes that it passes those before."""

    right: float
    stands_alone: float
    matters: float
    good: list[float]  # for each option
    also_right: list[float]
    fair: float  # the options as a set, if there are three

    @property
    def sound(self) -> float:
        return self.right * self.stands_alone * self.matters


Check = Callable[[Sequence[Case]], list[Verdict]]


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.pair = nn.Linear(2 * width, len(PAIR_TESTS))
        self.option = nn.Linear(width, len(OPTION_LABELS))
        self.set = nn.Linear(width, 1)

    def forward(self, states: Sequence[Tensor], cases: Sequence[Encoded]) -> tuple[Tensor, Tensor, Tensor]:
        """Logits of the pairs (cases, tests), of all the options (options, labels), and of the sets (cases)."""
        rows = list(zip(states, cases, strict=True))
        pairs = torch.stack([torch.cat([own[0], own[case.pair].mean(0)]) for own, case in rows])
        options = [own[place].mean(0) for own, case in rows for place in case.options]
        sets = torch.stack([own[case.set_place] for own, case in rows])
        return self.pair(pairs), self.option(torch.stack(options) if options else sets[:0]), self.set(sets)[:, 0]


class JudgeModel(nn.Module):
    """The weights. The word embeddings, over half of them, stay as they are stored."""

    def __init__(self, base: str, revision: str | None, **hub: Any) -> None:
        super().__init__()
        self.deberta = load_pinned(AutoModelForSequenceClassification, base, revision, **hub).deberta
        self.deberta.encoder.float()
        self.deberta.embeddings.LayerNorm.float()
        self.heads = Heads(self.deberta.config.hidden_size)


class Judge:
    @torch.inference_mode()
    def __init__(self, checkpoint: str, device: torch.device, precision: str, **hub: Any) -> None:
        config = JudgeConfig.from_pretrained(checkpoint, **hub)
        base = config.base_model_name, config.base_model_revision
        model, self.tokenizer = JudgeModel(*base, **hub), load_pinned(AutoTokenizer, *base, **hub)
        model.load_state_dict(add_adapter(model.state_dict(), checkpoint, hub), assign=True)
        model.to(device)
        spreads = deberta_spreads(model.deberta) if precision == "int8" else {}
        pack = partial(layer_for, precision=precision, spreads=spreads)
        self._read = PackedDeberta(model.deberta, pack, attention_dtype(precision, device), LONGEST_CASE)
        self._heads, self._device = model.heads, device
        del model, spreads, pack  # the layers were copied
        return_free_memory()

    def __call__(self, cases: Sequence[Case]) -> list[Verdict]:
        if not cases:
            return []
        encoded = encode(self.tokenizer, cases)
        fitting = [case for case in encoded if len(case.token_ids) <= LONGEST_CASE]
        windows = covering_windows([len(case.token_ids) for case in fitting], TOKENS_AT_ONCE) if fitting else []
        batches = [fitting[window.start : window.stop] for window in windows]
        verdicts = iter(map_batches(lambda own: self._verdicts(own[0]), batches, 1, self._device))
        return [next(verdicts) if len(case.token_ids) <= LONGEST_CASE else _unread(case) for case in encoded]

    @torch.inference_mode()
    def _verdicts(self, cases: Sequence[Encoded]) -> list[Verdict]:
        states = self._read([case.token_ids for case in cases], [case.head_length for case in cases])
        pairs, options, sets = self._heads(states, cases)
        by_case = options.softmax(1).split([len(case.options) for case in cases])
        return [
            Verdict(*pair, own[:, 0].tolist(), own[:, 1].tolist(), fair)  # type: ignore[call-arg]
            for pair, own, fair in zip(pairs.sigmoid().tolist(), by_case, sets.sigmoid().tolist(), strict=True)
        ]


def _unread(case: Encoded) -> Verdict:
    """Nothing is vouched for in a case that is too long to read, as one full of symbols may be."""
    return Verdict(0.0, 0.0, 0.0, [0.0] * len(case.options), [1.0] * len(case.options), 0.0)
