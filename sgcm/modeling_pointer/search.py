"""Searches many sentences in batches, and records how each word came about."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch

from sgcm.modeling_pointer.encoder import Memory
from sgcm.modeling_pointer.model import PointerGeneratorForQG
from sgcm.modeling_pointer.pointer import DECISIONS, decisions
from sgcm.processing.pointer_inputs import Encoded, PointerProcessor

BATCH_SEQUENCES = 256
BATCH_LOGITS = 4_000_000  # for each step: a large output vocabulary gets smaller batches
FOLLOWED_AT_ONCE = 48  # one pass has work enough, so small batches spare padding
ADDED_WORDS = 15  # the most by which a question is longer than its sentence


@dataclass(frozen=True)
class Written:
    words: list[str]
    decisions: list[str]
    score: float  # the geometric mean of its words' probabilities
    attention: list[list[float]] | None  # for each word, the raw score of each word of the sentence
    weakest: float  # the probability of its least likely word
    is_greedy: bool  # each word is the likeliest after those before it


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
    width = max(options.get("num_beams", 1), options.get("num_return_sequences", 1))

    def written(batch: list[int]) -> list[list[Written]]:
        return _search(model, processor, [sources[at] for at in batch], attention, options)

    return _in_batches(sources, batch_size or _batch_size(model, width), written)


@torch.inference_mode()
def follow(
    model: PointerGeneratorForQG,
    processor: PointerProcessor,
    sources: Sequence[Encoded],
    drafts: Sequence[list[str]],
    batch_size: int | None = None,
    attention: bool = False,
    precision: str = "auto",
) -> list[Written]:
    """The record of a given question for each sentence. One pass tells if greedy search would find it."""

    def written(batch: list[int]) -> list[Written]:
        own = [sources[at] for at in batch]
        targets = [processor.target(drafts[at], sources[at]) for at in batch]
        inputs = {name: tensor.to(model.device) for name, tensor in processor.batch(own, targets).items()}
        ids = torch.nn.functional.pad(
            inputs.pop("labels").clamp(min=0), (1, 0), value=model.config.decoder_start_token_id
        )
        with model.computing_in(precision):
            records = _records(model, processor, own, model.encoder(**inputs), ids, attention)
        return [replace(record, words=drafts[at]) for record, at in zip(records, batch, strict=True)]

    return _in_batches(sources, batch_size or min(FOLLOWED_AT_ONCE, _batch_size(model, 1)), written)


def _batch_size(model: PointerGeneratorForQG, width: int) -> int:
    return max(1, min(BATCH_SEQUENCES, BATCH_LOGITS // model.config.output_vocab_size) // width)


def _in_batches(sources: Sequence[Encoded], size: int, work: Callable[[list[int]], list[Any]]) -> list[Any]:
    order = sorted(range(len(sources)), key=lambda at: len(sources[at].words))
    found: dict[int, Any] = {}
    for start in range(0, len(order), size):
        batch = order[start : start + size]
        found.update(zip(batch, work(batch), strict=True))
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
        written = _records(model, processor, [one for one in sources for _ in range(count)], memory, ids, attention)
    return [written[start : start + count] for start in range(0, len(written), count)]


def _records(
    model: Any, processor: PointerProcessor, sources: list[Encoded], memory: Memory, ids: torch.Tensor, attention: bool
) -> list[Written]:
    output = model(encoder_outputs=memory, decoder_input_ids=ids[:, :-1])
    chosen, scores = ids[:, 1:], output.attention_scores.float()
    is_end = chosen.eq(model.config.eos_token_id)
    kept = (is_end.cumsum(1) - is_end.long()) == 0
    steps = output.logits.float().log_softmax(-1).gather(2, chosen[..., None])[..., 0].masked_fill(~kept, 0)
    likelihoods = (steps.sum(1) / kept.sum(1)).exp().tolist()
    weakest = steps.amin(1).exp().tolist()
    is_greedy = (output.logits.argmax(-1).eq(chosen) | ~kept).all(1).tolist()
    if model.config.use_pointer:
        kinds = decisions(output.generation_logits.float(), scores, memory, chosen).tolist()
    else:
        kinds = torch.full_like(chosen, DECISIONS.index("Generate")).tolist()
    written = []
    for row, (sequence, source) in enumerate(zip(ids.tolist(), sources, strict=True)):
        words = processor.words(sequence, source)
        own_scores = scores[row, : len(words), : len(source.words)].tolist() if attention else None
        own_kinds = [DECISIONS[kind] for kind in kinds[row][: len(words)]]
        written.append(Written(words, own_kinds, likelihoods[row], own_scores, weakest[row], is_greedy[row]))
    return written
