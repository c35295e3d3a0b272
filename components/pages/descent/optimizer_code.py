"""An optimiser as code for an exported script, with a run's parameters written in."""

from textwrap import indent

from components.export.functions import copied
from core.descent.method import Method
from core.descent.optimizers import OPTIMIZERS

TORCH_ADAPTER = '''class FromUpdate(torch.optim.Optimizer):
    """An optimiser made from its update function, with its state in `kept`."""

    def __init__(self, theta, rate, update, state):
        super().__init__([theta], {"lr": rate})
        self.theta, self.update, self.t = theta, update, 0
        self.kept = {name: np.zeros(len(theta)) for name in state}

    def step(self):
        self.t += 1
        direction, self.kept = self.update(self.theta.grad.numpy().copy(), self.t, **self.kept)
        self.theta.data -= self.param_groups[0]["lr"] * torch.tensor(direction)'''


def definition(name: str, method: Method, torch: bool, proximal: bool) -> str:
    """A function called `name`. For numpy it is the update; for PyTorch it makes the optimiser.

    Where a proximal step depends on the optimiser, its gain follows as `name`_gain.
    """
    optimizer, fixed = OPTIMIZERS[method.optimizer], method.parameters
    gain = optimizer.gain if proximal else None
    code = copied(optimizer.update, "update" if torch else name, **fixed)
    if torch:
        body = f"{code}\n\nreturn FromUpdate(theta, rate, update, {optimizer.state!r})"
        if optimizer.torch and not gain:  # A gain needs the state under the app's names.
            body = f"return torch.optim.{optimizer.torch.format(**fixed)}"
        code = f"def {name}(theta, rate):\n{indent(body, '    ')}"
    return f"{code}\n\n\n{copied(gain.of, f'{name}_gain', **fixed)}" if gain else code
