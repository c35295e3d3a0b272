"""An optimiser as code for an exported script, with a run's parameters written in."""

import ast
import inspect
from textwrap import indent

from core.descent.optimizers import OPTIMIZERS
from core.descent.run import Method

TORCH_ADAPTER = '''class FromUpdate(torch.optim.Optimizer):
    """An optimiser that torch.optim lacks, made from its update function."""

    def __init__(self, theta, rate, update, state):
        super().__init__([theta], {"lr": rate})
        self.theta, self.update, self.t = theta, update, 0
        self.kept = {name: np.zeros(len(theta)) for name in state}

    def step(self):
        self.t += 1
        direction, self.kept = self.update(self.theta.grad.numpy().copy(), self.t, **self.kept)
        self.theta.data -= self.param_groups[0]["lr"] * torch.tensor(direction)'''


def definition(name: str, method: Method, torch: bool) -> str:
    """A function called `name`. For numpy it is the update; for PyTorch it makes the optimiser."""
    optimizer = OPTIMIZERS[method.optimizer]
    if not torch:
        return _update(name, method)
    if optimizer.torch:
        body = f"return torch.optim.{optimizer.torch.format(**method.parameters)}"
    else:
        made = f"FromUpdate(theta, rate, update, {optimizer.state!r})"
        body = f"{_update('update', method)}\n\nreturn {made}"
    return f"def {name}(theta, rate):\n{indent(body, '    ')}"


def _update(name: str, method: Method) -> str:
    """The app's own update function, under a signature without type annotations."""
    optimizer = OPTIMIZERS[method.optimizer]
    source = inspect.getsource(optimizer.update)
    function = ast.parse(source).body[0]
    assert isinstance(function, ast.FunctionDef)
    arguments = [
        *(argument.arg for argument in function.args.args[:2]),
        *optimizer.state,
        *(f"{parameter}={value!r}" for parameter, value in method.parameters.items()),
    ]
    body = source.splitlines()[function.body[0].lineno - 1 :]
    return "\n".join([f"def {name}({', '.join(arguments)}):", *body])
