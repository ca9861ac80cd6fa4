"""Sets up the training of a pointer-generator or its baseline."""

from dataclasses import asdict, fields
from typing import Any

from datasets import Dataset
from transformers import AutoTokenizer, Trainer, set_seed

from sgcm.checkpoints import locate
from sgcm.configuration import PointerGeneratorConfig
from sgcm.configuration.formats import FORMAT_VERSION, STATEMENT_FORMAT
from sgcm.modeling_pointer import PointerGeneratorForQG
from sgcm.processing.pointer_inputs import PointerProcessor
from sgcm.training.arguments import Recipe
from sgcm.training.pointer_features import PointerFeatures
from sgcm.training.pointer_parses import Parsed
from sgcm.training.pointer_vocabulary import build_vocabulary, set_word_vectors, take_over
from sgcm.training.sampling import EpochSampler


class PointerTrainer(Trainer):
    def __init__(self, *args: Any, train_dataset: PointerFeatures, sampled_words: int, **kwargs: Any) -> None:
        super().__init__(*args, train_dataset=train_dataset, data_collator=train_dataset.collate, **kwargs)
        self.sampled_words = sampled_words
        self.args.prediction_loss_only = True  # the logits' width differs from batch to batch

    def _get_train_sampler(self, train_dataset: Any = None) -> EpochSampler:
        return EpochSampler(self.train_dataset, self.args.train_batch_size).attached_to(self)

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        outputs = model(**inputs, sampled_words=self.sampled_words if model.training else 0)
        return (outputs.loss, {"loss": outputs.loss}) if return_outputs else outputs.loss


def build_pointer_trainer(recipe: Recipe, examples: Dataset, validation: Dataset | None) -> PointerTrainer:
    args, settings = recipe.training, recipe.model
    if args.label_smoothing_factor:
        raise ValueError("The pointer-generator takes no label_smoothing_factor.")
    with args.main_process_first(desc="parsing"):
        parsed = Parsed(examples, settings.preprocessing_processes, settings.read_statements)
        validates = validation is not None and args.eval_strategy != "no"
        held_out = Parsed(validation, settings.preprocessing_processes, settings.read_statements) if validates else None
    earlier = settings.continue_from and locate(settings.continue_from)
    ids = AutoTokenizer.from_pretrained(earlier).get_vocab() if earlier else {}
    known = sorted(ids, key=ids.__getitem__)
    vocabulary = build_vocabulary(parsed, settings, known)
    shared = {name: value for name, value in asdict(settings).items() if name in _config_fields()}
    sizes = {"vocab_size": len(vocabulary.words), "output_vocab_size": vocabulary.output_size}
    sizes["format_version"] = STATEMENT_FORMAT if settings.read_statements else FORMAT_VERSION
    set_seed(args.seed)
    model = PointerGeneratorForQG(PointerGeneratorConfig(**{**shared, **sizes}, tags=vocabulary.tags))
    model.generation_config.min_new_tokens = settings.min_decode_steps or None
    if earlier:
        take_over(model, vocabulary.words, PointerGeneratorForQG.from_pretrained(earlier), known)
    elif settings.word_vectors != "none":
        set_word_vectors(model, vocabulary.words, settings.word_vectors)
    tokenizer = vocabulary.tokenizer()
    processor = PointerProcessor(tokenizer, model.config)
    return PointerTrainer(
        model,
        args,
        train_dataset=PointerFeatures(parsed, processor, args.seed, settings.long_share, settings.noise_share),
        eval_dataset=None if held_out is None else PointerFeatures(held_out, processor),
        processing_class=tokenizer,
        sampled_words=settings.sampled_words,
    )


def _config_fields() -> set[str]:
    return {field.name for field in fields(PointerGeneratorConfig)}
