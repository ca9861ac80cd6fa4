"""Labels for the `batch` fixture."""

import torch

LABELS = torch.tensor([[0, 9, 8, 7, 2], [0, 9, 2, -100, -100], *[[0, 5, 6, 2, -100]] * 3])
MIXED = torch.tensor([[1, 0, 0], *[[0, 1, -100]] * 4])


def gradients(model, batch, **options):
    model.zero_grad()
    model(**batch, labels=LABELS, salience_labels=MIXED, **options).loss.backward()
    return torch.cat([parameter.grad.flatten() for parameter in model.parameters() if parameter.requires_grad])
