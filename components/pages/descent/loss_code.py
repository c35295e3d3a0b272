"""A loss and its penalty as code for an exported script. Each comes from its entry."""

from components.export.functions import copied
from core.descent.objective import DataObjective

_FROM_SLOPE = '''class FromSlope(torch.autograd.Function):
    """A function of each element that PyTorch lacks, made from its value and slope in numpy."""

    @staticmethod
    def forward(context, value, slope, *tensors):
        arrays = [tensor.detach().numpy() for tensor in tensors]
        context.slope, context.constants = torch.tensor(slope(*arrays)), len(tensors) - 1
        return torch.tensor(value(*arrays))

    @staticmethod
    def backward(context, outer):
        return None, None, outer * context.slope, *[None] * context.constants'''

_SHRINK = '''def shrink(theta, rate):
    """The proximal step, which follows each update in place of the penalty's gradient."""
    return proximal(theta, strengths * rate)'''


def loss_code(data: DataObjective, torch: bool) -> tuple[str, str]:
    """Code for `data_loss` and `loss`. Then for any slopes, numpy's `gradient`, and `shrink`."""
    criterion = data.criterion
    entry, penalty = criterion.entry, criterion.active_penalty
    fixed = {entry.parameter: criterion.delta} if entry.parameter else {}
    weight = f"{criterion.weight!r} * " * (criterion.weight != 1)
    parts = [copied(entry.value, "row_loss", **fixed)]
    slopes = [copied(entry.slope, "row_slope", **fixed)]
    mean = "row_loss(p, y).mean()"
    if torch and entry.torch:
        parts, slopes = [f"{name} = {value!r}" for name, value in fixed.items()], []
        mean = f"torch.nn.functional.{entry.torch}"
    elif torch:
        mean = "FromSlope.apply(row_loss, row_slope, p, y).mean()"
    parts.append(
        "def data_loss(theta, rows=slice(None), X=X, y=y):\n"
        f"    p, y = X[rows] @ theta, y[rows]\n    return {weight}{mean}"
    )
    gradient = f"{weight}X[rows].T @ row_slope(X[rows] @ theta, y[rows]) / len(rows)"
    if penalty:
        strengths = f"strengths = np.full({data.dimension}, {criterion.strength!r})  # λ"
        spared = "\nstrengths[0] = 0  # The intercept is not penalised." * data.intercept
        parts += [strengths + spared, copied(penalty.value, "penalty")]
        added = "strengths @ penalty(theta)"
        if penalty.slope:
            slopes.append(copied(penalty.slope, "penalty_slope"))
            gradient += " + strengths * penalty_slope(theta)"
        if penalty.proximal:
            slopes += [copied(penalty.proximal, "proximal"), _SHRINK]
        if torch and penalty.slope:
            added = "torch.tensor(strengths) @ FromSlope.apply(penalty, penalty_slope, theta)"
        elif torch:
            added = "strengths @ penalty(theta.detach().numpy())  # It has no gradient."
        parts.append(
            f"def loss(theta, rows=slice(None)):\n    return data_loss(theta, rows) + {added}"
        )
    else:
        parts.append("loss = data_loss  # There is no penalty.")
    if not torch:
        slopes.append(f"def gradient(theta, rows):\n    return {gradient}")
    adapted = any("FromSlope" in part for part in parts)
    return "\n\n\n".join([_FROM_SLOPE] * adapted + parts), "\n\n\n".join(slopes)
