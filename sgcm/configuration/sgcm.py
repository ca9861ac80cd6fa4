"""SGCM's configuration: BART's, the salience settings, and the input format that the weights were trained on."""

from typing import Any

from huggingface_hub.dataclasses import strict
from transformers import BartConfig

from sgcm.configuration.formats import FORMAT_VERSION, check_format_version
from sgcm.configuration.remote_code import SavesRemoteCodeStub

SALIENCE_MODES = ("soft", "hard")


@strict
class SGCMConfig(SavesRemoteCodeStub, BartConfig):
    """Configures an SGCM model on a BART of any size.

    Attributes:
        format_version: Version of the checkpoint layout and the input format.
        base_model_name: For an adapter checkpoint, the BART that it applies to. None for full weights.
        base_model_revision: The commit of that BART.
        use_salience: False gives the plain BART baseline: inputs carry no sentence markers.
        salience_mode: `soft` mixes the two salience embeddings by the predicted probability; `hard` picks one.
        salience_temperature: Sharpens the probabilities in `soft` mode.
        predicted_salience_share: In training, the share of inputs whose decoder gets the predicted salience, as at
            inference, and not the labels. The paper's is 0.
        sentence_token_id: The token in front of each passage sentence.
        answer_token_id: The token on both sides of the answer in the passage. None leaves the answer unmarked.
        bos_opens_targets: Whether the decoder writes `<s>` before its first word.
        task_prefix: The first word of an input that asks for a question.
        proposal_prefix: The first word of an input that asks for an answer worth a question. None if the weights
            were not trained on those, and so cannot make a quiz.
        writes_quizzes: Whether the weights were trained to select sentences, write whole items and offer options.
        quiz_writer: The checkpoint that writes this one's quizzes.
        question_types: The types seen in training.
        language: Of the training data, such as `en`. The pipeline refuses a text in another. None takes any.
        max_input_tokens: A longer input is windowed.
        max_sentence_tokens: A longer sentence is divided.
        max_answer_tokens: A longer answer is refused.
    """

    model_type = "sgcm"
    model_class_name = "SGCMForConditionalGeneration"

    format_version: int = FORMAT_VERSION
    base_model_name: str | None = None
    base_model_revision: str | None = None
    use_salience: bool = True
    salience_mode: str = "soft"
    salience_temperature: float | int = 0.5
    predicted_salience_share: float | int = 0.0
    sentence_token_id: int = 50264
    answer_token_id: int | None = 3
    bos_opens_targets: bool = True
    task_prefix: str = "question"
    proposal_prefix: str | None = None
    writes_quizzes: bool = False
    quiz_writer: str | None = None
    question_types: list[str] | tuple[str, ...] = ()
    language: str | None = None
    max_input_tokens: int = 520
    max_sentence_tokens: int = 128
    max_answer_tokens: int = 256

    def __post_init__(self, **kwargs: Any) -> None:
        kwargs.pop("model_type", None)  # a BART checkpoint's would otherwise stay on the instance
        super().__post_init__(**kwargs)

    def validate_sgcm_settings(self) -> None:
        check_format_version(self.format_version)
        if self.salience_mode not in SALIENCE_MODES:
            raise ValueError(f"salience_mode must be one of {SALIENCE_MODES}, not {self.salience_mode!r}.")
        if self.salience_temperature <= 0:
            raise ValueError("salience_temperature must be above 0.")
