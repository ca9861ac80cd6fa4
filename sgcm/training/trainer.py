"""The trainer."""

from collections import defaultdict
from typing import Any

import torch
from transformers import Seq2SeqTrainer

from sgcm.evaluation.asking import predict
from sgcm.evaluation.coco import coco_scores
from sgcm.pipelines import QuestionGenerationPipeline
from sgcm.runtime.engine_cache import forget_engine
from sgcm.training.features import Features
from sgcm.training.sampling import EpochSampler


class SGCMTrainer(Seq2SeqTrainer):
    """Trains on `Features`, logs both parts of the loss, and validates by asking as a user would."""

    def __init__(self, *args: Any, train_dataset: Features, **kwargs: Any) -> None:
        super().__init__(*args, train_dataset=train_dataset, data_collator=train_dataset.collate, **kwargs)
        self.model_accepts_loss_kwargs = False
        self._loss_parts: dict[str, list[torch.Tensor]] = defaultdict(list)

    def _get_train_sampler(self, train_dataset: Any = None) -> EpochSampler:
        # Where batches are packed, grouping by length saves nothing and makes a batch less varied.
        pads = not self.accelerator.unwrap_model(self.model).packs_batches(self.args.device)
        grouped = pads or self.args.train_sampling_strategy == "group_by_length"
        return EpochSampler(self.train_dataset, self.args.train_batch_size if grouped else None).attached_to(self)

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        # The model smooths the labels itself: Trainer's smoothing would replace the loss and drop its salience term.
        smoothing, int8 = self.args.label_smoothing_factor, self.train_dataset.settings.int8_frozen
        outputs = model(**inputs, loss_only=True, label_smoothing=smoothing, int8_frozen=int8)
        for name in ("question_loss", "salience_loss"):
            if name in outputs:
                self._loss_parts[name].append(outputs[name].detach().mean())  # DataParallel gives one for each GPU
        return (outputs.loss, outputs) if return_outputs else outputs.loss

    @torch.no_grad()
    def prediction_step(self, model: Any, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        """The validation loss is the question's alone, under predicted salience, so it compares with plain BART's."""
        inputs = self._prepare_inputs({name: value for name, value in inputs.items() if name != "salience_labels"})
        return model(**inputs, loss_only=True).loss.mean(), None, None

    def evaluation_loop(self, dataloader: Any, *args: Any, metric_key_prefix: str = "eval", **kwargs: Any) -> Any:
        output = super().evaluation_loop(dataloader, *args, metric_key_prefix=metric_key_prefix, **kwargs)
        if self.args.predict_with_generate:
            examples = dataloader.dataset.examples
            ask = QuestionGenerationPipeline(self.model, self.processing_class, device=self.args.device, shard=True)
            scores = coco_scores(predict(ask, examples), examples["question"])
            forget_engine(ask.asker.model)  # the next step outdates it
            output.metrics.update({f"{metric_key_prefix}_{name}": score for name, score in scores.items()})
        return output

    def log(self, logs: dict[str, float], start_time: float | None = None) -> None:
        if "loss" in logs:
            for name, losses in self._loss_parts.items():
                logs[name] = self.accelerator.reduce(torch.stack(losses).mean(), "mean").item()
            self._loss_parts.clear()
        super().log(logs, start_time)
