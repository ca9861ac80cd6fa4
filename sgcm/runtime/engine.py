"""Runs the search on prepared copies of a model's weights. The model itself is never changed."""

from collections.abc import Callable, Iterator, Sequence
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
from sgcm.runtime.decoder import PackedDecoder
from sgcm.runtime.draws import Draws
from sgcm.runtime.hardware import free_memory
from sgcm.runtime.output_layer import OutputLayer
from sgcm.runtime.packed import SLOT_BLOCK, PackedSource, round_up
from sgcm.runtime.products import attention_for, layer_for, measure_spreads, project
from sgcm.runtime.scratch import Scratch
from sgcm.runtime.workers import current_workers

ENCODER_TOKENS = 704  # encoded at once: few enough for the activations to stay in the processor's cache
BATCH_TOKENS = 8192  # searched at once, padding included
BATCH_BEAMS = 256
INPUTS_WORTH_SHARING = 16
INPUTS_BETWEEN_TRIMS = 128
GPU_FACTOR = 8  # by which a GPU's batches are larger, at most
USUAL_QUESTION_TOKENS = 32
MEMORY_MARGIN = 3  # for activations, spare room in the scratch blocks, and other programs

Decoding = Beams | Draws  # the sequences of one input. It is over when `running` is empty.


@dataclass(frozen=True)
class SearchOutput:
    beams: list[Beam]  # best first
    salience: list[float]  # for each sentence, the classifier's probability


class Engine:
    @torch.inference_mode()
    def __init__(self, model: Any, precision: str) -> None:
        self.config, self.device = model.config, model.device
        self.encoder, self.decoder = model.model.encoder, model.model.decoder
        spreads = measure_spreads(model) if precision == "int8" else {}
        self.encoder_layers = [layer_for(layer, precision, spreads) for layer in self.encoder.layers]
        self.decoder_layers = [layer_for(layer, precision, spreads) for layer in self.decoder.layers]
        prepare = partial(project, precision=precision, spreads=spreads)
        crossings = [layer.encoder_attn for layer in self.decoder.layers]
        self.source_projections = [(prepare(cross.k_proj), prepare(cross.v_proj)) for cross in crossings]
        self.output_layer = OutputLayer(model.lm_head, model.final_logits_bias, precision)
        self.attention = attention_for(precision, self.device)
        self.size_factor = 1 if self.device.type == "cpu" else self._factor_that_fits()
        self._idle_scratch: list[Scratch] = []
        self._inputs_since_trim = 0
        allocator.reuse_medium_blocks()

    @torch.inference_mode()
    def salience(self, sources: Sequence[ModelInput]) -> list[list[float]]:
        return [probabilities for *_, chunk in self._encode(sources) for probabilities in chunk]

    def search(
        self, sources: Sequence[ModelInput], settings: SearchSettings, batch_size: int | None
    ) -> list[SearchOutput]:
        outputs = self._decode(sources, partial(Beams, settings), batch_size)
        return [SearchOutput(output.beams[: settings.returned], output.salience) for output in outputs]

    def draw(
        self,
        sources: Sequence[ModelInput],
        settings: SearchSettings,
        count: int,
        batch_size: int | None,
        kind: type[Draws],
    ) -> list[SearchOutput]:
        return self._decode(sources, partial(kind, settings, count), batch_size)

    def _factor_that_fits(self) -> int:
        """Most of a batch's memory holds the keys and values of its inputs and its beams."""
        if (free := free_memory(self.device)) is None:
            return GPU_FACTOR
        token_bytes = 2 * len(self.decoder_layers) * self.config.d_model * self.attention.dtype.itemsize
        batch_bytes = (BATCH_TOKENS + BATCH_BEAMS * USUAL_QUESTION_TOKENS) * token_bytes
        return max(1, min(GPU_FACTOR, free // (MEMORY_MARGIN * batch_bytes)))

    def _decode(
        self, sources: Sequence[ModelInput], begin: Callable[[], Decoding], batch_size: int | None
    ) -> list[SearchOutput]:
        """Decode inputs of like length together, and return their outputs in the caller's order."""
        order = sorted(range(len(sources)), key=lambda index: -len(sources[index].token_ids))
        workers = current_workers(self.device) if len(sources) >= INPUTS_WORTH_SHARING else None
        batches, start, width = [], 0, begin().width
        while start < len(order):
            fitting = min(BATCH_TOKENS // len(sources[order[start]].token_ids), BATCH_BEAMS // width)
            size = batch_size or max(1, fitting * self.size_factor)
            if workers and not batch_size:  # smaller batches at the end, so that the workers finish together
                size = min(size, max(INPUTS_WORTH_SHARING // 2, -(-(len(order) - start) // workers.count)))
            batches.append([sources[index] for index in order[start : start + size]])
            start += size
        decode = partial(self._decode_what_fits, begin=begin)
        decoded = workers.map(decode, batches) if workers and len(batches) > 1 else map(decode, batches)
        outputs = dict(zip(order, chain.from_iterable(decoded), strict=True))
        return [outputs[index] for index in range(len(sources))]

    def _decode_what_fits(self, sources: Sequence[ModelInput], begin: Callable[[], Decoding]) -> list[SearchOutput]:
        """A batch that runs out of memory starts again in halves, and later calls get smaller batches."""
        try:
            return self._decode_batch(sources, [begin() for _ in sources])
        except torch.OutOfMemoryError:
            if len(sources) == 1:
                raise
        self._idle_scratch.clear()  # out here, where the error no longer holds the batch's tensors
        self.size_factor = max(1, self.size_factor // 2)
        halves = sources[: len(sources) // 2], sources[len(sources) // 2 :]
        return [output for half in halves for output in self._decode_what_fits(half, begin)]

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
            token_ids = pad_rows(rows, pad).to(self.device)
            packed = PackedSource(token_ids, lengths[part], pad, self.attention.needs_round_sizes)
            plain, aware, logits = packed.encode(
                self.encoder, self.encoder_layers, labels, Tensor.float, self.attention.within
            )
            salience = logits.softmax(-1)[..., 1].tolist()
            yield packed, plain, aware, [row[:count] for row, count in zip(salience, counts, strict=True)]

    @torch.inference_mode()
    def _decode_batch(self, sources: Sequence[ModelInput], decodings: list[Decoding]) -> list[SearchOutput]:
        lengths = [len(source.token_ids) for source in sources]
        heads = self.config.decoder_attention_heads
        shape = (
            len(self.decoder_layers),
            2,
            len(sources),
            heads,
            round_up(max(lengths), SLOT_BLOCK),
            self.attention.stored_width(self.config.d_model // heads),
        )
        try:
            scratch = self._idle_scratch.pop()
        except IndexError:  # the first batch, or all are in use by other threads
            scratch = Scratch(self.attention.dtype, self.device)
        stored = scratch.take("source", *shape)
        salience: list[list[float]] = []
        for packed, plain, aware, probabilities in self._encode(sources):
            targets = stored[:, :, len(salience) : len(salience) + len(probabilities)]
            for (keys, values), (project_keys, project_values) in zip(targets, self.source_projections, strict=True):
                self.attention.store_source(keys, project_keys(aware), packed.sizes, packed.lengths, are_keys=True)
                self.attention.store_source(values, project_values(plain), packed.sizes, packed.lengths, are_keys=False)
            salience += probabilities

        self._run(PackedDecoder(self.decoder, self.decoder_layers, self.attention, stored, lengths, scratch), decodings)
        self._idle_scratch.append(scratch)
        self._inputs_since_trim += len(sources)
        if self._inputs_since_trim >= INPUTS_BETWEEN_TRIMS:
            self._inputs_since_trim = 0
            allocator.return_free_memory()
        return [
            SearchOutput(sorted(one.finished, reverse=True), row) for one, row in zip(decodings, salience, strict=True)
        ]

    def _run(self, state: PackedDecoder, live: list[Decoding]) -> None:
        settings, choices = live[0].settings, live[0].choices
        for length in range(len(settings.prefix), settings.max_length):
            if not live:
                break
            starting = length == len(settings.prefix)
            hidden = state.start(settings.prefix) if starting else state.step([decoding.running for decoding in live])
            forced = settings.forced_last_id if length == settings.max_length - 1 else None
            if forced is None:
                banned = settings.banned_first if starting else ()
                costs, tokens = (part.tolist() for part in self.output_layer.likeliest(hidden, choices, banned))
            else:
                costs, tokens = [[0.0]] * len(hidden), [[forced]] * len(hidden)
            stop = 0
            for decoding in live:
                start, stop = stop, stop + len(decoding.running)
                decoding.extend(costs[start:stop], tokens[start:stop])
            if not all(unfinished := [bool(decoding.running) for decoding in live]):
                live = [live[index] for index in state.keep(unfinished)]
