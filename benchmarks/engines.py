"""The three generators under comparison, each from text to text. The two others run SGCM's weights as plain BART."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from transformers import AutoTokenizer, BartConfig, BartForConditionalGeneration, GenerationConfig, pipeline

from benchmarks.common import timed
from sgcm import SGCMForConditionalGeneration
from sgcm.evaluation.asking import predict
from sgcm.processing.inputs import SGCMProcessor

USUAL_TOKENS = 240  # CTranslate2 batches by tokens: so many usual inputs, fewer long ones or more short ones

Rows = list[dict[str, Any]]
Generate = Callable[[Rows, int, int], list[str]]  # rows, beams, batch size


def convert(model: str, folder: Path) -> None:
    """Write the model without salience, for transformers in `bart` and for CTranslate2 in `ct2`."""
    from ctranslate2.converters import TransformersConverter

    ours = SGCMForConditionalGeneration.from_pretrained(model)
    shape = {name: getattr(ours.config, name) for name in BartConfig.__annotations__}
    weights = {name: tensor for name, tensor in ours.state_dict().items() if "salience" not in name}
    config = BartConfig(**shape, normalize_before=False)
    bart = BartForConditionalGeneration.from_pretrained(None, config=config, state_dict=weights)
    bart.generation_config = ours.generation_config
    bart.save_pretrained(folder / "bart")
    AutoTokenizer.from_pretrained(model).save_pretrained(folder / "bart")
    TransformersConverter(str(folder / "bart")).convert(str(folder / "ct2"), quantization="int8")


@cache
def _processor(model: str) -> SGCMProcessor:
    return SGCMProcessor.from_pretrained(model)


def token_ids(model: str, row: dict[str, Any]) -> list[int]:
    return _processor(model)(row["context"], row["answer"], row["question_type"])["input_ids"]


def _sgcm(model: str, folder: Path) -> Generate:
    ask = pipeline("question-generation", model=model, device="cpu")
    return lambda rows, beams, batch_size: predict(ask, rows, num_beams=beams)


def _sgcm_model(model: str, folder: Path) -> Generate:
    ours, processor = SGCMForConditionalGeneration.from_pretrained(model), _processor(model)

    def generate(rows: Rows, beams: int, batch_size: int) -> list[str]:
        inputs = processor.batch([token_ids(model, row) for row in rows])
        return processor.questions(ours.generate(**inputs, num_beams=beams, precision="auto").tolist())

    return generate


def _stock(model: str, folder: Path) -> Generate:
    bart, processor = BartForConditionalGeneration.from_pretrained(folder / "bart"), _processor(model)

    def generate(rows: Rows, beams: int, batch_size: int) -> list[str]:
        inputs = sorted((token_ids(model, row) for row in rows), key=len)
        batches = (processor.batch(inputs[start : start + batch_size]) for start in range(0, len(inputs), batch_size))
        return [
            text for batch in batches for text in processor.questions(bart.generate(**batch, num_beams=beams).tolist())
        ]

    return generate


def _ctranslate2(model: str, folder: Path, workers: int, threads: int) -> Generate:
    import ctranslate2

    translator = ctranslate2.Translator(
        str(folder / "ct2"), compute_type="int8", inter_threads=workers, intra_threads=threads
    )
    processor, config = _processor(model), GenerationConfig.from_pretrained(model)

    def generate(rows: Rows, beams: int, batch_size: int) -> list[str]:
        tokens = [processor.tokenizer.convert_ids_to_tokens(token_ids(model, row)) for row in rows]
        results = translator.translate_batch(
            tokens,
            beam_size=beams,
            max_batch_size=batch_size * USUAL_TOKENS,
            batch_type="tokens",
            max_decoding_length=config.max_length,
            length_penalty=config.length_penalty,
        )
        return processor.questions(
            processor.tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results
        )

    return generate


@cache
def _load(model: str, folder: Path, name: str, *layout: int) -> Generate:
    loaders: dict[str, Callable[..., Generate]] = {
        "sgcm": _sgcm,
        "sgcm generate": _sgcm_model,
        "stock": _stock,
        "ctranslate2": _ctranslate2,
    }
    return loaders[name](model, folder, *layout)


def measure(
    model: str, folder: Path, engine: tuple[Any, ...], calls: list[Rows], beams: int, batch_size: int
) -> tuple[list[str], float]:
    """Return the questions and the seconds that the calls took. Loading and one first question are not timed."""
    generate = _load(model, folder, *engine)
    generate([{**calls[0][0], "context": "Tom has a red kite.", "answer": "a kite"}], 1, 1)
    return timed(lambda: [question for rows in calls for question in generate(rows, beams, batch_size)])
