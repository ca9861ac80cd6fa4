"""Sends each request to the fast search if that covers its options, and to transformers' `generate` if not."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from transformers import GenerationConfig, GenerationMixin

from sgcm.modeling_sgcm.salience import fit_labels
from sgcm.processing.inputs import label_rows, pad_rows
from sgcm.processing.passages import ModelInput
from sgcm.runtime.beams import Beam
from sgcm.runtime.draws import Draws
from sgcm.runtime.engine import SearchOutput
from sgcm.runtime.engine_cache import engine_for
from sgcm.runtime.options import longest_sequence, merged_config, search_settings
from sgcm.runtime.packed import is_right_padded
from sgcm.runtime.products import choose_precision
from sgcm.runtime.workers import batched

STOCK_BATCH_SIZE = 4


def generate(
    model: Any, inputs: Tensor | None, given: GenerationConfig | None, precision: str, options: dict[str, Any]
) -> Tensor | None:
    """`generate` by the fast search, or None if that does not cover the call."""
    precision = choose_precision(precision, model.device)
    config, rest = merged_config(model, given, options)
    input_ids = rest.pop("input_ids", None) if inputs is None else inputs
    mask, labels = rest.pop("attention_mask", None), rest.pop("salience_labels", None)
    settings = search_settings(model, config, precision)
    if (
        settings is None
        or input_ids is None
        or any(value is not None and value is not False for value in rest.values())
    ):
        return None
    kept = input_ids.ne(config.pad_token_id) if mask is None else mask.bool()
    fits = is_right_padded(kept) and input_ids.shape[1] <= model.config.max_position_embeddings
    if not fits or (engine := engine_for(model, precision, thorough=True)) is None:
        return None
    rows = [row[:length] for row, length in zip(input_ids.tolist(), kept.sum(1).tolist(), strict=True)]
    if labels is None:
        sources = [ModelInput(row) for row in rows]
    else:
        counts = torch.tensor([row.count(model.config.sentence_token_id) for row in rows])
        labels = fit_labels(labels, torch.arange(int(counts.max())) < counts[:, None])
        sources = list(map(ModelInput, rows, labels.tolist()))
    sequences = [beam.tokens for found in engine.search(sources, settings, None) for beam in found.beams]
    return pad_rows(sequences, config.pad_token_id).to(input_ids.device)


def search(
    model: Any, sources: Sequence[ModelInput], precision: str = "auto", batch_size: int | None = None, **options: Any
) -> list[SearchOutput]:
    """Like `generate`, on unpadded inputs, and with each sequence's score and each sentence's salience."""
    precision = choose_precision(precision, model.device)
    config, _ = merged_config(model, None, options)
    settings = search_settings(model, config, precision)
    if settings is not None and (engine := engine_for(model, precision)) is not None:
        return engine.search(sources, settings, batch_size)
    return [
        found
        for batch in batched(sources, batch_size or STOCK_BATCH_SIZE)
        for found in _stock_search(model, batch, config)
    ]


def draw(
    model: Any,
    sources: Sequence[ModelInput],
    count: int,
    precision: str = "auto",
    batch_size: int | None = None,
    kind: type[Draws] = Draws,
    **options: Any,
) -> list[SearchOutput]:
    """`count` sequences for each input, each as often as it is likely, and the same on every run."""
    precision = choose_precision(precision, model.device)
    settings = search_settings(model, merged_config(model, None, options)[0], precision)
    if settings is None or (engine := engine_for(model, precision)) is None:
        raise ValueError("Consensus needs the fast search, which does not cover this model or its generation options.")
    return engine.draw(sources, settings, count, batch_size, kind)


@torch.no_grad()
def salience(model: Any, sources: Sequence[ModelInput], precision: str = "auto") -> list[list[float]]:
    """Each sentence's probability of being salient, from the encoder alone."""
    if (engine := engine_for(model, choose_precision(precision, model.device))) is not None:
        return engine.salience(sources)
    inputs = (torch.tensor([source.token_ids], device=model.device) for source in sources)
    return [model.model.encoder(one).salience_logits[0].softmax(-1)[:, 1].tolist() for one in inputs]


@torch.no_grad()
def _stock_search(model: Any, sources: Sequence[ModelInput], config: Any) -> list[SearchOutput]:
    pad, opener = model.config.pad_token_id, model.config.sentence_token_id
    input_ids = pad_rows([source.token_ids for source in sources], pad).to(model.device)
    counts = [source.token_ids.count(opener) for source in sources]
    labels = label_rows(sources, opener)
    encoded = model.model.encoder(input_ids, input_ids.ne(pad), salience_labels=labels)
    states, probabilities = encoded.last_hidden_state, encoded.salience_logits.softmax(-1)[..., 1].tolist()
    sequences = GenerationMixin.generate(
        model, input_ids, config, attention_mask=input_ids.ne(pad), encoder_outputs=encoded
    )

    # Sampling and greedy search report no score, so every sequence is scored as beam search would.
    ends_by_force = config.forced_eos_token_id is not None and sequences.shape[1] == longest_sequence(config)
    chosen = slice(int(config.forced_bos_token_id is not None), -1 if ends_by_force else None)
    penalty = 1.0 if config.length_penalty is None else config.length_penalty
    found = []
    for index, own in enumerate(sequences.unflatten(0, (len(sources), -1))):
        source = states[index, : len(sources[index].token_ids)].expand(len(own), -1, -1)
        logits = model(encoder_outputs=(source,), decoder_input_ids=own[:, :-1], use_cache=False).logits
        if config.begin_suppress_tokens and config.renormalize_logits:
            logits[:, chosen.start, config.begin_suppress_tokens] = -torch.inf
        kept = own[:, 1:].ne(pad)
        steps = logits.float().log_softmax(-1).gather(2, own[:, 1:, None])[..., 0].masked_fill(~kept, 0)
        scores = steps[:, chosen].sum(1) / kept.sum(1) ** penalty
        beams = [Beam(score, tuple(tokens)) for score, tokens in zip(scores.tolist(), own.tolist(), strict=True)]
        found.append(SearchOutput(sorted(beams, reverse=True), probabilities[index][: counts[index]]))
    return found
