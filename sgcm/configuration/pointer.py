"""The pointer-generator's configuration: its sizes, and the input format that the weights were trained on."""

from typing import ClassVar

from huggingface_hub.dataclasses import strict
from transformers import PreTrainedConfig

from sgcm.configuration.formats import FORMAT_VERSION, STATEMENT_FORMAT, check_format_version
from sgcm.configuration.remote_code import SavesRemoteCodeStub

FEATURES = ("answer", "pos", "role", "dependency", "noun_class")
ANSWER_TAGS = ("O", "B", "I")


@strict
class PointerGeneratorConfig(SavesRemoteCodeStub, PreTrainedConfig):
    """Configures a maxout pointer-generator, or its seq2seq baseline. The defaults are the paper's Table 1.

    Attributes:
        format_version: Version of the checkpoint layout and the input format.
        language: Of the training data, such as `de`. The pipeline refuses a text in another. None takes any.
        vocab_size: Words that have an embedding.
        output_vocab_size: The first this many of them can be generated. Other words can only be copied.
        hidden_size: Of the decoder, and of the encoder's two directions together.
        answer_size: Size of the answer tag's embedding. The other features' sizes may be 0, which leaves them out.
        tags: Each feature's tags, in the order of their embeddings. One more embedding stands for any other tag.
        use_pointer: False gives the baseline, which generates every word and has no self-attention.
        replace_unknown: The baseline's copy step: after decoding, fill in unknown words from the sentence.
        offer_forms: The input has its first word as spelt inside a sentence, and ends with the singular of its
            plural verbs, so that both can be copied.
        copy_feedback: The decoder reads the encoder's states at the places where its last word stands, and
            can favour the word that follows there.
        read_statements: The input is the answer's clause, rewritten as a main clause, and not its whole sentence.
    """

    model_type = "pointer-generator"
    model_class_name = "PointerGeneratorForQG"
    question_types: ClassVar[tuple[str, ...]] = ()
    use_salience: ClassVar[bool] = False

    format_version: int = FORMAT_VERSION
    language: str | None = None
    vocab_size: int = 100_000
    output_vocab_size: int = 100_000
    embedding_size: int = 300
    hidden_size: int = 300
    dropout: float | int = 0.3
    answer_size: int = 3
    pos_size: int = 25
    role_size: int = 25
    dependency_size: int = 0
    noun_class_size: int = 0
    tags: dict[str, list[str]] | None = None
    use_pointer: bool = True
    replace_unknown: bool = False
    offer_forms: bool = False
    copy_feedback: bool = False
    read_statements: bool = False
    pad_token_id: int = 0
    unk_token_id: int = 1
    decoder_start_token_id: int = 2
    eos_token_id: int = 3
    is_encoder_decoder: bool = True
    use_cache: bool = True

    @property
    def feature_sizes(self) -> dict[str, int]:
        """Of the features in use, in the order of `feature_ids`."""
        return {name: size for name in FEATURES if (size := getattr(self, f"{name}_size"))}

    def tags_of(self, feature: str) -> list[str]:
        return list(ANSWER_TAGS) if feature == "answer" else (self.tags or {}).get(feature, [])

    def validate_pointer_settings(self) -> None:
        check_format_version(self.format_version, STATEMENT_FORMAT)
        if not self.eos_token_id < self.output_vocab_size <= self.vocab_size:
            raise ValueError("output_vocab_size must cover the special tokens, and cannot pass vocab_size.")
        if self.hidden_size % 2:
            raise ValueError("hidden_size must be even: each direction of the encoder has half of it.")
        if self.answer_size < 1:
            raise ValueError("answer_size must be at least 1, or the model could not see the answer.")
        if self.copy_feedback and not self.use_pointer:
            raise ValueError("copy_feedback needs use_pointer.")
