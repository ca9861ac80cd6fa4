"""Runs the search on prepared copies of a model's weights. The model itself is never changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

import torch
from torch import Tensor

from sgcm.processing.inputs import label_rows, pad_rows
from sgcm.processing.passages import ModelInput
from sgcm.processing.windows import covering_windows
from sgcm.runtime import allocator
from sgcm.runtime.beams import Beam, Beams, SearchSettings
from sgcm.runtime.decoder import SLOT_BLOCK, DecoderState
from sgcm.runtime.draws import Draws
from sgcm.runtime.hardware import has_fast_bf16
from sgcm.runtime.packed import PackedLayer, PackedSource, round_up, split_heads
from sgcm.runtime.products import measure_spreads, project
from sgcm.runtime.scratch import Scratch
from sgcm.runtime.vocabulary import Vocabulary
from sgcm.runtime.workers import current_workers

ENCODER_TOKENS = 384  # encoded at once: few enough for the activations to stay in the processor's cache
BATCH_TOKENS = 5120  # searched at once, padding included
BATCH_BEAMS = 256
INPUTS_WORTH_SHARING = 16
INPUTS_BETWEEN_TRIMS = 128
GPU_FACTOR = 8

Walk = Beams | Draws  # one input's way through the decoder: it is over when `running` is empty


@dataclass(frozen=True)
class SearchOutput:
    beams: list[Beam]  # best first
    salience: list[float]  # for each sentence, the classifier's probability


class Engine:
    @torch.inference_mode()
    def __init__(self, model: Any, precision: str) -> None:
        self.config, self.device = model.config, model.device
        self.encoder, self.decoder = model.model.encoder, model.model.decoder
        prepare = partial(project, precision=precision, spreads=measure_spreads(model) if precision == "int8" else {})
        self.encoder_layers = [PackedLayer(layer, prepare) for layer in self.encoder.layers]
        self.decoder_layers = [PackedLayer(layer, prepare) for layer in self.decoder.layers]
        self.source_keys = prepare(*(layer.encoder_attn.k_proj for layer in self.decoder.layers))
        self.source_values = prepare(*(layer.encoder_attn.v_proj for layer in self.decoder.layers))
        self.vocabulary = Vocabulary(model.lm_head, model.final_logits_bias, precision)
        self.attention_dtype = torch.bfloat16 if precision != "fp32" and has_fast_bf16(self.device) else torch.float32
        self.size_factor = 1 if self.device.type == "cpu" else GPU_FACTOR
        self._idle_scratch: list[Scratch] = []
        self._inputs_since_trim = 0
        allocator.reuse_medium_blocks()

    @torch.inference_mode()
    def salience(self, sources: Sequence[ModelInput]) -> list[list[float]]:
        return [probabilities for *_, chunk in self._encode(sources) for probabilities in chunk]

    def search(
        self, sources: Sequence[ModelInput], settings: SearchSettings, batch_size: int | None
    ) -> list[SearchOutput]:
        searches = [Beams(settings) for _ in sources]
        salience = self._walk(sources, searches, batch_size)
        return [
            SearchOutput(beams.finished[: settings.returned], row)
            for beams, row in zip(searches, salience, strict=True)
        ]

    def draw(
        self,
        sources: Sequence[ModelInput],
        settings: SearchSettings,
        count: int,
        batch_size: int | None,
        kind: type[Draws],
    ) -> list[SearchOutput]:
        draws = [kind(settings, count) for _ in sources]
        salience = self._walk(sources, draws, batch_size)
        return [SearchOutput(sorted(one.finished, reverse=True), row) for one, row in zip(draws, salience, strict=True)]

    def _walk(self, sources: Sequence[ModelInput], walks: Sequence[Walk], batch_size: int | None) -> list[list[float]]:
        """Walk inputs of like length together, and return their sentences' salience in the caller's order."""
        order = sorted(range(len(sources)), key=lambda index: -len(sources[index].token_ids))
        workers = current_workers() if self.device.type == "cpu" and len(sources) >= INPUTS_WORTH_SHARING else None
        batches, start = [], 0
        while start < len(order):
            fitting = min(BATCH_TOKENS // len(sources[order[start]].token_ids), BATCH_BEAMS // walks[0].width)
            size = batch_size or max(1, fitting * self.size_factor)
            if workers and not batch_size:  # smaller batches at the end, so that the workers finish together
                size = min(size, max(INPUTS_WORTH_SHARING // 2, -(-(len(order) - start) // workers.count)))
            batches.append(order[start : start + size])
            start += size

        def walk(batch: list[int]) -> list[list[float]]:
            return self._walk_batch([sources[index] for index in batch], [walks[index] for index in batch])

        walked = workers.map(walk, batches) if workers and len(batches) > 1 else map(walk, batches)
        salience = dict(zip(order, chain.from_iterable(walked), strict=True))
        return [salience[index] for index in range(len(sources))]

    def _encode(
        self, sources: Sequence[ModelInput]
    ) -> Iterator[tuple[PackedSource, Tensor, Tensor, list[list[float]]]]:
        """Yield, a few inputs at a time: their layout, plain rows, salience-aware rows and salience."""
        pad, opener = self.config.pad_token_id, self.config.sentence_token_id
        lengths = [len(source.token_ids) for source in sources]
        for window in covering_windows(lengths, ENCODER_TOKENS * self.size_factor):
            part = slice(window.start, window.stop)
            rows = [source.token_ids for source in sources[part]]
            counts = [row.count(opener) for row in rows]
            labels = label_rows(sources[part], opener)
            packed = PackedSource(pad_rows(rows, pad).to(self.device), lengths[part], pad)
            plain, aware, logits = packed.encode(
                self.encoder, self.encoder_layers, labels, Tensor.float, self.attention_dtype
            )
            salience = logits.softmax(-1)[..., 1].tolist()
            yield packed, plain, aware, [row[:count] for row, count in zip(salience, counts, strict=True)]

    @torch.inference_mode()
    def _walk_batch(self, sources: Sequence[ModelInput], walks: list[Walk]) -> list[list[float]]:
        lengths = [len(source.token_ids) for source in sources]
        heads = self.config.decoder_attention_heads
        shape = (
            len(self.decoder_layers),
            2,
            len(sources),
            heads,
            round_up(max(lengths), SLOT_BLOCK),
            self.config.d_model // heads,
        )
        try:
            scratch = self._idle_scratch.pop()
        except IndexError:  # the first batch, or all are in use by other threads
            scratch = Scratch(self.attention_dtype, self.device)
        stored = scratch.take("source", *shape)
        salience: list[list[float]] = []
        for packed, plain, aware, probabilities in self._encode(sources):
            for kind, rows in enumerate((self.source_keys(aware), self.source_values(plain))):
                for index, sequence in enumerate(rows.split(packed.sizes), start=len(salience)):
                    target = stored[:, kind, index]  # (layers, heads, tokens, head width)
                    target[:, :, : len(sequence)] = split_heads(sequence, len(target) * heads).unflatten(0, (-1, heads))
                    target[:, :, len(sequence) :] = 0
            salience += probabilities

        self._run(DecoderState(self.decoder, self.decoder_layers, stored, lengths, scratch), walks)
        self._idle_scratch.append(scratch)
        self._inputs_since_trim += len(sources)
        if self._inputs_since_trim >= INPUTS_BETWEEN_TRIMS:
            self._inputs_since_trim = 0
            allocator.return_free_memory()
        return salience

    def _run(self, state: DecoderState, live: list[Walk]) -> None:
        settings, choices = live[0].settings, live[0].choices
        for length in range(len(settings.prefix), settings.max_length):
            if not live:
                break
            starting = length == len(settings.prefix)
            hidden = state.start(settings.prefix) if starting else state.step([walk.running for walk in live])
            forced = settings.forced_last_id if length == settings.max_length - 1 else None
            if forced is None:
                banned = settings.banned_first if starting else ()
                costs, tokens = (part.tolist() for part in self.vocabulary.likeliest(hidden, choices, banned))
            else:
                costs, tokens = [[0.0]] * len(hidden), [[forced]] * len(hidden)
            stop = 0
            for walk in live:
                start, stop = stop, stop + len(walk.running)
                walk.extend(costs[start:stop], tokens[start:stop])
            if not all(unfinished := [bool(walk.running) for walk in live]):
                live = [live[index] for index in state.keep(unfinished)]
