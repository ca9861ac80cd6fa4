"""A second opinion on an answer in the caller's own words, which a checker that quotes the text cannot recognise."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from sgcm.downloads import load_pinned
from sgcm.runtime.int8 import multiply_in_int8
from sgcm.runtime.workers import map_batches

PARAPHRASE_JUDGE = "google/flan-t5-base"
JUDGE_COMMIT = "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2"
BATCH_SIZE = 4
_PROMPT = (
    '{}\n\nQuestion: "{}"\n\nResponse: "{}"\n\nDoes the response correctly answer the question?'
    "\n\nOPTIONS:\n- no\n- yes"
)


class ParaphraseJudge:
    def __init__(self, device: torch.device, precision: str) -> None:
        self.tokenizer = load_pinned(AutoTokenizer, PARAPHRASE_JUDGE, JUDGE_COMMIT)
        self.model = load_pinned(AutoModelForSeq2SeqLM, PARAPHRASE_JUDGE, JUDGE_COMMIT).to(device)
        if precision == "int8":
            multiply_in_int8(self.model.encoder, keep=("wo",))  # the inputs of `wo` have outsized features
        self.verdicts = [self.tokenizer(word).input_ids[0] for word in ("yes", "no")]

    def __call__(self, cases: Sequence[tuple[str, str, str]]) -> list[float]:
        """For each passage, question and answer, the probability of yes."""
        prompts = [self.tokenizer(_PROMPT.format(*case), verbose=False).input_ids for case in cases]
        return map_batches(self._judge, prompts, BATCH_SIZE)

    @torch.inference_mode()
    def _judge(self, prompts: Sequence[list[int]]) -> list[float]:
        inputs = self.tokenizer.pad({"input_ids": prompts}, return_tensors="pt").to(self.model.device)
        start = torch.full((len(prompts), 1), self.model.config.decoder_start_token_id, device=self.model.device)
        return self.model(**inputs, decoder_input_ids=start).logits[:, 0, self.verdicts].softmax(-1)[:, 0].tolist()
