"""A new pointer-generator's words, tags and word vectors."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import PreTrainedTokenizerFast

from sgcm.german.parsing import load_spacy
from sgcm.modeling_pointer.model import EMBEDDING_STD, PointerGeneratorForQG
from sgcm.processing.pointer_inputs import SPECIAL_TOKENS, UNKNOWN
from sgcm.training.arguments import PointerArguments
from sgcm.training.pointer_parses import Parsed

GENERATOR_SCALE = 0.2


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]
    output_size: int
    tags: dict[str, list[str]]

    def tokenizer(self) -> PreTrainedTokenizerFast:
        backend = Tokenizer(models.WordLevel({word: at for at, word in enumerate(self.words)}, UNKNOWN))
        backend.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        return PreTrainedTokenizerFast(tokenizer_object=backend, **SPECIAL_TOKENS)


def build_vocabulary(parsed: Parsed, settings: PointerArguments, known: Sequence[str] = ()) -> Vocabulary:
    """First come the words that most often cannot be copied, then the `known` ones, then the most frequent."""
    everywhere: Counter[str] = Counter()
    generated: Counter[str] = Counter()
    tags: dict[str, set[str]] = defaultdict(set)
    for index in range(len(parsed)):
        sentence, _, question = parsed[index]
        words, own_tags = sentence.as_read(settings.offer_forms)
        everywhere.update(words + question)
        generated.update(set(question).difference(words) if settings.use_pointer else question)
        for name, own in own_tags.items():
            tags[name].update(own)
    first = sorted(generated, key=lambda word: (-generated[word], word))[: settings.output_vocab_size]
    words = list(dict.fromkeys([*SPECIAL_TOKENS.values(), *first, *known, *dict(everywhere.most_common())]))
    words = words[: settings.vocab_size]
    used = {name: sorted(own) for name, own in tags.items() if getattr(settings, f"{name}_size")}
    return Vocabulary(words, min(settings.output_vocab_size, len(words)), used)


@torch.no_grad()
def set_word_vectors(model: PointerGeneratorForQG, words: list[str], pipeline: str) -> None:
    """Start embeddings and generator from a spaCy pipeline's vectors. The embeddings then stay as they are.

    Trained further, frequent words would drift away from the rare ones that resemble them.
    """
    vocab: Any = load_spacy(pipeline, vectors_only=True).vocab
    embeddings = model.encoder.embed_words.weight.requires_grad_(False)
    if vocab.vectors_length != embeddings.shape[1]:
        raise ValueError(f"{pipeline} has vectors of size {vocab.vectors_length}, and embedding_size must match.")
    if not (known := [at for at, word in enumerate(words) if vocab.has_vector(word)]):
        raise ValueError(f"{pipeline} has no vector for any word of the data.")
    vectors = torch.nn.functional.normalize(torch.from_numpy(np.stack([vocab.get_vector(words[at]) for at in known])))
    embeddings[known] = (
        torch.nn.functional.normalize(vectors - vectors.mean(0)) * EMBEDDING_STD * vectors.shape[1] ** 0.5
    )
    model.generator.weight.copy_(GENERATOR_SCALE * embeddings[: len(model.generator.weight)])


@torch.no_grad()
def take_over(model: PointerGeneratorForQG, words: list[str], earlier: PointerGeneratorForQG, known: list[str]) -> None:
    """Start from an earlier model's weights. Rows that stand for a word or a tag are matched by name."""
    new, old = model.config, earlier.config
    rows = {
        f"encoder.embed_features.{name}.weight": (new.tags_of(name), old.tags_of(name)) for name in new.feature_sizes
    }
    generated = words[: new.output_vocab_size], known[: old.output_vocab_size]
    rows.update(
        {"encoder.embed_words.weight": (words, known), "generator.weight": generated, "generator.bias": generated}
    )
    weights = earlier.state_dict()
    for name, own in model.state_dict().items():
        first = int(name in rows)
        if name not in weights or own.shape[first:] != weights[name].shape[first:]:
            raise ValueError(f"continue_from has other sizes or features than this recipe, first in {name}.")
        if name not in rows:
            own.copy_(weights[name])
            continue
        places = {label: at for at, label in enumerate(rows[name][1])}
        shared = [at for at, label in enumerate(rows[name][0]) if label in places]
        own[shared] = weights[name][[places[rows[name][0][at]] for at in shared]]
    model.encoder.embed_words.weight.requires_grad_(False)
