"""Searches many sentences in batches, and records how each word came about."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from sgcm.modeling_pointer.encoder import Memory
from sgcm.modeling_pointer.model import PointerGeneratorForQG
from sgcm.modeling_pointer.pointer import DECISIONS, decisions
from sgcm.processing.pointer_inputs import Encoded, PointerProcessor

BATCH_SEQUENCES = 256
BATCH_LOGITS = 4_000_000  # for each step: a large output vocabulary gets smaller batches
ADDED_WORDS = 15  # the most by which a question is longer than its sentence


@dataclass(frozen=True)
class Written:
    words: list[str]
    decisions: list[str]
    score: float  # the geometric mean of its words' probabilities
    attention: list[list[float]] | None  # for each word, the raw score of each word of the sentence


@torch.inference_mode()
def search(
    model: PointerGeneratorForQG,
    processor: PointerProcessor,
    sources: Sequence[Encoded],
    batch_size: int | None = None,
    attention: bool = False,
    **options: Any,
) -> list[list[Written]]:
    """Each sentence's questions, best first. `options` are those of `generate`."""
    sequences = min(BATCH_SEQUENCES, BATCH_LOGITS // model.config.output_vocab_size)
    size = batch_size or max(1, sequences // max(options.get("num_beams", 1), options.get("num_return_sequences", 1)))
    order = sorted(range(len(sources)), key=lambda at: len(sources[at].words))
    found: dict[int, list[Written]] = {}
    for start in range(0, len(order), size):
        batch = order[start : start + size]
        found.update(
            zip(batch, _search(model, processor, [sources[at] for at in batch], attention, options), strict=True)
        )
    return [found[at] for at in range(len(sources))]


def _search(
    model: Any, processor: PointerProcessor, sources: list[Encoded], attention: bool, options: dict[str, Any]
) -> list[list[Written]]:
    inputs = {name: tensor.to(model.device) for name, tensor in processor.batch(sources).items()}
    if not {"max_length", "max_new_tokens"} & set(options):  # room for any sentence, but not for a long loop
        options = {**options, "max_new_tokens": len(sources[-1].words) + ADDED_WORDS}
    with model.computing_in(options.get("precision", "auto")):
        memory = model.encoder(**inputs)
        ids = model.generate(inputs["input_ids"], encoder_outputs=Memory(**memory), **options)
        count = len(ids) // len(sources)
        # One more pass over the finished questions gives the same record for every kind of search.
        memory = Memory(**{name: tensor.repeat_interleave(count, 0) for name, tensor in memory.items()})
        output = model(encoder_outputs=memory, decoder_input_ids=ids[:, :-1])
    chosen, scores = ids[:, 1:], output.attention_scores.float()
    is_end = chosen.eq(model.config.eos_token_id)
    kept = (is_end.cumsum(1) - is_end.long()) == 0
    steps = output.logits.float().log_softmax(-1).gather(2, chosen[..., None])[..., 0].masked_fill(~kept, 0)
    likelihoods = (steps.sum(1) / kept.sum(1)).exp().tolist()
    if model.config.use_pointer:
        kinds = decisions(output.generation_logits.float(), scores, memory, chosen).tolist()
    else:
        kinds = torch.full_like(chosen, DECISIONS.index("Generate")).tolist()
    written = []
    for row, sequence in enumerate(ids.tolist()):
        source = sources[row // count]
        words = processor.words(sequence, source)
        own_scores = scores[row, : len(words), : len(source.words)].tolist() if attention else None
        written.append(
            Written(words, [DECISIONS[kind] for kind in kinds[row][: len(words)]], likelihoods[row], own_scores)
        )
    return [written[start : start + count] for start in range(0, len(written), count)]
