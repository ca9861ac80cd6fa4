"""The model."""

import math
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers import GenerationMixin, PreTrainedModel, initialization
from transformers.utils import ModelOutput

from sgcm.configuration import PointerGeneratorConfig
from sgcm.downloads import model_loader
from sgcm.modeling_pointer.decoder import DecoderState, PointerDecoder
from sgcm.modeling_pointer.encoder import Memory, PointerEncoder
from sgcm.modeling_pointer.pointer import extended_logits
from sgcm.processing.inputs import IGNORED

MAX_DECODE_STEPS = 100
PRECISIONS = ("auto", "fp32", "bf16")  # auto is fp32
EMBEDDING_STD = 0.45


@dataclass
class PointerOutput(ModelOutput):
    """`logits` cover the output vocabulary and then, with a pointer, one id for each place in the sentence."""

    loss: Any = None
    logits: Any = None
    cache: Any = None
    generation_logits: Any = None  # before the copy scores are added
    attention_scores: Any = None  # (batch, target, source), before the softmax


class PointerGeneratorForQG(PreTrainedModel, GenerationMixin):
    """Writes the question that a marked phrase of a sentence answers, by copying words and generating others."""

    config_class = PointerGeneratorConfig
    config: PointerGeneratorConfig
    accepts_loss_kwargs = False

    def __init__(self, config: PointerGeneratorConfig) -> None:
        super().__init__(config)
        self.encoder, self.decoder = PointerEncoder(config), PointerDecoder(config)
        self.generator = nn.Linear(config.embedding_size, config.output_vocab_size)
        # The baseline may write the unknown word, which is what its copy step replaces.
        unwritten = [config.pad_token_id, config.decoder_start_token_id, *[config.unk_token_id] * config.use_pointer]
        self.generation_config.update(suppress_tokens=unwritten, max_new_tokens=MAX_DECODE_STEPS)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Embedding):
            initialization.normal_(module.weight, std=EMBEDDING_STD if module is self.encoder.embed_words else 1.0)
        elif isinstance(module, nn.Linear | nn.LSTM):
            bound = (module.hidden_size if isinstance(module, nn.LSTM) else module.in_features) ** -0.5
            for parameter in module.parameters():
                initialization.uniform_(parameter, -bound, bound)

    @classmethod
    @model_loader
    def from_pretrained(cls, *args: Any, **kwargs: Any) -> Any:
        return super().from_pretrained(*args, **kwargs)

    @classmethod
    def _supports_default_dynamic_cache(cls) -> bool:
        return False

    def get_input_embeddings(self) -> nn.Module:
        return self.encoder.embed_words

    def computing_in(self, precision: str) -> torch.autocast:
        if precision not in PRECISIONS:  # torch has no int8 LSTM outside its deprecated quantisation
            raise ValueError(f"This model's precision must be one of {', '.join(PRECISIONS)}, not {precision!r}.")
        return torch.autocast(self.device.type, torch.bfloat16, enabled=precision == "bf16")

    def generate(self, *args: Any, precision: str = "auto", **kwargs: Any) -> Any:
        """Greedy by default. An id from `output_vocab_size` on stands for the sentence's word at that distance."""
        with self.computing_in(precision):
            return super().generate(*args, **kwargs)

    def prepare_inputs_for_generation(self, input_ids: Tensor, **kwargs: Any) -> dict[str, Any]:
        state = kwargs.get("cache") if kwargs.get("use_cache", True) else None
        unread = input_ids if state is None else input_ids[:, -1:]
        return {"decoder_input_ids": unread, "encoder_outputs": kwargs["encoder_outputs"], "cache": state}

    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        feature_ids: Tensor | None = None,
        copy_ids: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        labels: Tensor | None = None,
        encoder_outputs: Memory | None = None,
        cache: DecoderState | None = None,
        sampled_words: int = 0,
        **kwargs: Any,
    ) -> PointerOutput:
        """With `sampled_words`, the baseline returns only an estimate of its loss, which is far cheaper."""
        config = self.config
        memory = encoder_outputs or self.encoder(input_ids, attention_mask, feature_ids, copy_ids)
        if decoder_input_ids is None:
            if labels is None:
                raise ValueError("Pass labels or decoder_input_ids, or call generate.")
            earlier = labels[:, :-1].masked_fill(labels[:, :-1] == IGNORED, config.pad_token_id)
            decoder_input_ids = nn.functional.pad(earlier, (1, 0), value=config.decoder_start_token_id)
        states, scores, cache = self.decoder(decoder_input_ids, self.encoder.embed_words, memory, cache)
        if labels is not None and not config.use_pointer and 0 < sampled_words < config.output_vocab_size:
            return PointerOutput(
                loss=self._sampled_loss(states[labels != IGNORED], labels[labels != IGNORED], sampled_words)
            )
        generated = self.generator(states)
        logits = extended_logits(generated, scores.to(generated.dtype), memory) if config.use_pointer else generated
        loss = None if labels is None else nn.functional.cross_entropy(logits.flatten(0, 1), labels.flatten())
        return PointerOutput(loss, logits, cache, generated, scores)

    def _sampled_loss(self, states: Tensor, labels: Tensor, count: int) -> Tensor:
        """The most frequent words and the batch's count exactly. A random draw stands in for all the others."""
        is_exact = torch.arange(self.config.output_vocab_size, device=labels.device) < count // 2
        is_exact[labels] = True
        exact, others = is_exact.nonzero()[:, 0], (~is_exact).nonzero()[:, 0]
        drawn = others[torch.randperm(len(others), device=labels.device)[: count // 2]]
        words = torch.cat([exact, drawn])
        bias = self.generator.bias[words] + ~is_exact[words] * math.log(max(len(others), 1) / max(len(drawn), 1))
        logits = nn.functional.linear(states, self.generator.weight.index_select(0, words), bias)
        return nn.functional.cross_entropy(logits, torch.searchsorted(exact, labels))
