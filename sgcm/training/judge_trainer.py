"""Trains the judge's adapter and heads."""

from functools import partial
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, set_peft_model_state_dict
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import Trainer

from sgcm.checkpoints import locate
from sgcm.configuration import JudgeConfig
from sgcm.modeling_sgcm.adapters import ADAPTER_FOLDER, ADAPTER_WEIGHTS
from sgcm.processing.inputs import IGNORED
from sgcm.quiz.judge import JudgeModel
from sgcm.runtime.packed import PackedLayer
from sgcm.runtime.packed_deberta import PackedDeberta, deberta_spreads
from sgcm.runtime.packed_training import dropout, trained_projection
from sgcm.training.export import save_lora
from sgcm.training.sampling import EpochSampler

OPTION_WEIGHT = 0.35  # of each option's loss, against each test of the pair
DROPOUT = 0.05


def adapted_judge(settings: Any) -> Any:
    model = JudgeModel(settings.base_model, settings.base_revision)
    trained = "|".join(map(str, range(settings.frozen_layers, model.deberta.config.num_hidden_layers)))
    lora = LoraConfig(
        r=settings.lora_rank,
        lora_alpha=settings.lora_alpha,
        target_modules=rf".*\.layer\.({trained})\..*(_proj|\.dense)",
        modules_to_save=["heads"],
    )
    model = get_peft_model(model, lora)
    if settings.earlier_judge:
        set_peft_model_state_dict(
            model, load_file(Path(locate(settings.earlier_judge), ADAPTER_FOLDER, ADAPTER_WEIGHTS))
        )
    return model


def _binary_loss(logits: Tensor, labels: Tensor) -> Tensor:
    known = labels.ne(IGNORED)
    return nn.functional.binary_cross_entropy_with_logits(logits[known].float(), labels[known].float(), reduction="sum")


class JudgeTrainer(Trainer):
    def __init__(self, model: Any, *args: Any, train_dataset: Any, **kwargs: Any) -> None:
        super().__init__(model, *args, train_dataset=train_dataset, data_collator=train_dataset.collate, **kwargs)
        self.model_accepts_loss_kwargs = False
        self._spreads = deberta_spreads(model.eval().deberta)

    def _get_train_sampler(self, train_dataset: Any = None) -> EpochSampler:
        return EpochSampler(self.train_dataset, None).attached_to(self)

    def compute_loss(self, model: Any, inputs: Any, *args: Any, **kwargs: Any) -> Tensor:
        cases, dtype = inputs["cases"], torch.bfloat16 if self.args.bf16 else torch.float32
        project = partial(trained_projection, dtype=dtype, int8=True, spreads=self._spreads)
        with self.accelerator.autocast():
            longest = max(len(case.token_ids) for case in cases)
            pack = partial(PackedLayer, project=project, drop=partial(dropout, rate=DROPOUT))
            read = PackedDeberta(model.deberta, pack, dtype, longest)
            states = read([case.token_ids for case in cases], [case.head_length for case in cases])
        pairs, options, sets = model.heads(states, cases)
        option_loss = nn.functional.cross_entropy(options, inputs["option_labels"], reduction="sum")
        losses = _binary_loss(pairs, inputs["pair_labels"]), _binary_loss(sets, inputs["set_labels"])
        return (sum(losses) + OPTION_WEIGHT * option_loss) / len(cases)


def save_judge(model: Any, settings: Any, folder: Path) -> None:
    JudgeConfig(base_model_name=settings.base_model, base_model_revision=settings.base_revision).save_pretrained(folder)
    save_lora(model, model.active_peft_config, folder, torch.float16)
