"""Records torch_paths.json with torch.optim. Needs numpy and torch, and nothing of this project."""

import json
from pathlib import Path

import torch

HERE = Path(__file__).parent
STEPS, START = 25, [4.0, 1.5]
OPTIMIZERS = {
    "gd": lambda theta, rate: torch.optim.SGD([theta], lr=rate),
    "momentum": lambda theta, rate: torch.optim.SGD([theta], lr=rate, momentum=0.9),
    "nesterov": lambda theta, rate: torch.optim.SGD([theta], lr=rate, momentum=0.9, nesterov=True),
    "adagrad": lambda theta, rate: torch.optim.Adagrad([theta], lr=rate),
    "rmsprop": lambda theta, rate: torch.optim.RMSprop([theta], lr=rate),
    "adam": lambda theta, rate: torch.optim.Adam([theta], lr=rate),
}
SCHEDULES = {
    "constant": lambda optimizer: torch.optim.lr_scheduler.ConstantLR(optimizer, factor=1.0),
    "step": lambda optimizer: torch.optim.lr_scheduler.StepLR(optimizer, 10, gamma=0.5),
    "inverse": lambda optimizer: torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda t: 10 / (10 + t)
    ),
}

lines = (HERE.parents[1] / "core/data/files/tutorial_line.csv").read_text().split()[1:]
x, y = torch.tensor(
    [[float(cell) for cell in line.split(",")] for line in lines], dtype=torch.float64
).T
LOSSES = {
    "line": (0.05, lambda theta: ((theta[0] + theta[1] * x - y) ** 2).mean()),
    "himmelblau": (0.004, lambda t: (t[0] ** 2 + t[1] - 11) ** 2 + (t[0] + t[1] ** 2 - 7) ** 2),
}


def record(loss_name, name, schedule):
    rate, loss = LOSSES[loss_name]
    theta = torch.tensor(START, dtype=torch.float64, requires_grad=True)
    optimizer = OPTIMIZERS[name](theta, rate)
    scheduler, path = SCHEDULES[schedule](optimizer), [START]
    for _ in range(STEPS):
        optimizer.zero_grad()
        loss(theta).backward()
        optimizer.step()
        scheduler.step()
        path.append(theta.tolist())
    return {"loss": loss_name, "optimizer": name, "schedule": schedule, "rate": rate, "path": path}


cases = [("line", name, schedule) for name in OPTIMIZERS for schedule in SCHEDULES]
cases += [("himmelblau", name, "constant") for name in OPTIMIZERS]
runs = ",\n".join(json.dumps(record(*case)) for case in cases)
(HERE / "torch_paths.json").write_text(
    f'{{"torch": "{torch.__version__}", "runs": [\n{runs}\n]}}\n'
)
