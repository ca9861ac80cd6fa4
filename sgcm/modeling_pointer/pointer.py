"""The maxout pointer: a word's copy score is the highest attention score among its places in the sentence."""

import torch
from torch import Tensor

from sgcm.modeling_pointer.encoder import Memory

DECISIONS = ("Neither", "Copy", "Generate", "Both")
CONFIDENT = 0.5


def maxout(scores: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
    """Each word's score, at its first place, and which places are first ones."""
    ids = memory.copy_ids
    first = ids[:, :, None].eq(ids[:, None]).byte().argmax(-1)  # (batch, source)
    is_first = first.eq(torch.arange(ids.shape[1], device=ids.device)) & memory.is_word
    best = torch.zeros_like(scores).scatter_reduce(
        -1, first[:, None].expand_as(scores), scores, "amax", include_self=False
    )
    return best, is_first[:, None]


def extended_logits(generated: Tensor, scores: Tensor, memory: Memory) -> Tensor:
    """The sum of a word's two scores, over the output vocabulary and then the sentence's other words."""
    best, is_first = maxout(scores, memory)
    ids = memory.copy_ids[:, None].expand_as(scores)
    extension = torch.zeros_like(scores).masked_fill(~is_first | (ids < generated.shape[-1]), -torch.inf)
    return torch.cat([generated, extension], -1).scatter_add_(-1, ids, best * is_first)


def decisions(generated: Tensor, scores: Tensor, memory: Memory, chosen: Tensor) -> Tensor:
    """For each chosen word, its index in DECISIONS. A module is confident if, alone, it gives the word over 50%."""
    best, is_first = maxout(scores, memory)
    copying = best.masked_fill(~is_first, -torch.inf).softmax(-1)
    copy = (copying * chosen[:, :, None].eq(memory.copy_ids[:, None])).sum(-1)
    size = generated.shape[-1]
    generate = generated.softmax(-1).gather(-1, chosen.clamp(max=size - 1)[..., None])[..., 0] * (chosen < size)
    return (copy > CONFIDENT) + 2 * (generate > CONFIDENT)
