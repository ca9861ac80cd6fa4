"""The most likely next tokens: a coarse pass over the whole vocabulary, then exact scores for the candidates."""

import torch
from torch import Tensor, nn

from sgcm.runtime.hardware import has_fast_bf16
from sgcm.runtime.int8 import Int8Product
from sgcm.runtime.packed import round_up

ROWS_AT_ONCE = 96  # more would need a block of memory so large that it is fetched anew each time
GROUP_SIZE = 64
SPARE_CANDIDATES = 2  # rescored too, in case rounding ranked them too low


class OutputLayer:
    def __init__(self, head: nn.Linear, bias: Tensor, precision: str) -> None:
        self.weight, self.bias = head.weight.detach().float(), bias.float().flatten()
        self.groups = 0 if precision == "fp32" else round_up(len(self.bias), GROUP_SIZE) // GROUP_SIZE
        if self.groups:
            filling = self.groups * GROUP_SIZE - len(self.bias)
            weight = nn.functional.pad(self.weight, (0, 0, 0, filling))
            self.coarse = Int8Product(weight, None) if precision == "int8" else weight.bfloat16()
            self.coarse_dtype = torch.bfloat16 if has_fast_bf16(bias.device) else torch.float32
            self.coarse_bias = nn.functional.pad(self.bias, (0, filling)) if self.bias.any() else None

    def likeliest(self, hidden: Tensor, count: int, banned: tuple[int, ...] = ()) -> tuple[Tensor, Tensor]:
        """Each row's `count` best log-probabilities without the banned tokens, best first, and their tokens."""
        wanted = count + SPARE_CANDIDATES
        if wanted > self.groups:
            logits = nn.functional.linear(hidden, self.weight, self.bias)
            if banned:
                logits[:, banned] = -torch.inf
            return logits.log_softmax(1).topk(min(count, len(self.bias)))
        if len(hidden) > ROWS_AT_ONCE:
            parts = [self.likeliest(part, count, banned) for part in hidden.chunk(-(-len(hidden) // ROWS_AT_ONCE))]
            return torch.cat([best for best, _ in parts]), torch.cat([tokens for _, tokens in parts])

        logits, scales = self._coarse_logits(hidden)
        logits[:, len(self.bias) :] = -torch.inf
        if banned:
            logits[:, banned] = -torch.inf
        # The best tokens lie in the groups with the best maxima. Groups are strided, as likely tokens have close ids.
        grouped = logits.view(-1, GROUP_SIZE, self.groups)
        maxima = grouped.amax(1)  # (rows, groups)
        best_groups = maxima.topk(wanted, sorted=False).indices
        members = grouped.gather(2, best_groups[:, None].expand(-1, GROUP_SIZE, -1)).flatten(1)
        places = members.topk(wanted, sorted=False).indices
        tokens = places // wanted * self.groups + best_groups.gather(1, places % wanted)

        exact = nn.functional.embedding(tokens, self.weight).mul_(hidden[:, None]).sum(2) + self.bias[tokens]
        # Of the other groups only the maxima count towards the total: what lies below them weighs next to nothing.
        rest = torch.cat([members.scatter_(1, places, -torch.inf), maxima.scatter_(1, best_groups, -torch.inf)], dim=1)
        best, order = torch.cat([exact, rest * scales], dim=1).log_softmax(1)[:, :wanted].topk(count)
        return best, tokens.gather(1, order)

    def _coarse_logits(self, hidden: Tensor) -> tuple[Tensor, Tensor | float]:
        """Logits, still to be multiplied by each row's scale, which cannot change their order."""
        scales: Tensor | float
        if isinstance(self.coarse, Int8Product):
            logits, scales = self.coarse.unscaled(hidden, self.coarse_dtype)
        else:
            logits, scales = nn.functional.linear(hidden.bfloat16(), self.coarse), 1.0
        return logits if self.coarse_bias is None else logits.add_(self.coarse_bias / scales), scales
