"""Records torch_losses.json with PyTorch's own losses. Needs torch, and nothing of this project."""

import json
from itertools import product
from pathlib import Path

import torch
from torch.nn import functional

STEPS, KEPT, RATE, DELTA, STRENGTH = 40, 10, 0.05, 0.7, 0.15
START = [0.5, -1.0, 0.8, 0.1]
LOSSES = {
    "mse": functional.mse_loss,
    "mae": functional.l1_loss,
    "huber": lambda p, y: functional.huber_loss(p, y, delta=DELTA),
    "log": functional.binary_cross_entropy_with_logits,
}
# Each has its optimiser, and the factor by which that multiplies a steady gradient.
OPTIMIZERS = {
    "gd": (torch.optim.SGD, {}, lambda state: 1),
    "momentum": (torch.optim.SGD, {"momentum": 0.9}, lambda state: 10),
    "nesterov": (torch.optim.SGD, {"momentum": 0.9, "nesterov": True}, lambda state: 10),
    "adagrad": (torch.optim.Adagrad, {}, lambda state: 1 / (state["sum"].sqrt() + 1e-10)),
    "rmsprop": (torch.optim.RMSprop, {}, lambda state: 1 / (state["square_avg"].sqrt() + 1e-8)),
    "adam": (
        torch.optim.Adam,
        {},
        lambda state: 1 / ((state["exp_avg_sq"] / (1 - 0.999 ** state["step"])).sqrt() + 1e-8),
    ),
}

torch.set_default_dtype(torch.float64)
torch.manual_seed(0)
X = torch.column_stack([torch.ones(25), torch.randn(25, 3).round(decimals=3)])
y = (1 + 2 * X[:, 1] - 0.5 * X[:, 2] + 1.5 * torch.randn(25)).round(decimals=3)


def record(loss, penalty, name):
    theta, path = torch.tensor(START, requires_grad=True), []
    kind, options, gain = OPTIMIZERS[name]
    optimizer, target = kind([theta], lr=RATE, **options), (y > 1).double() if loss == "log" else y
    for _ in range(STEPS):
        optimizer.zero_grad()
        ridge = STRENGTH * theta[1:].square().sum() * (penalty == "ridge")
        (LOSSES[loss](X @ theta, target) + ridge).backward()
        optimizer.step()
        if penalty == "lasso":
            pulls = torch.ones(4) * RATE * STRENGTH * gain(optimizer.state[theta])
            for j in (1, 2, 3):
                theta.data[j] = functional.softshrink(theta.data[j], pulls[j].item())
        path.append(theta.tolist())
    return {"loss": loss, "penalty": penalty, "optimizer": name, "path": path[KEPT - 1 :: KEPT]}


head = {"torch": torch.__version__, "X": X.tolist(), "y": y.tolist(), "start": START}
head |= {"steps": STEPS, "every": KEPT, "rate": RATE, "delta": DELTA, "strength": STRENGTH}
cases = product(LOSSES, (None, "ridge", "lasso"), OPTIMIZERS)
runs = ",\n".join(json.dumps(record(*case)) for case in cases)
text = f'{json.dumps(head)[:-1]}, "runs": [\n{runs}\n]}}\n'
Path(__file__).with_name("torch_losses.json").write_text(text)
