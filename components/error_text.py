"""An error as text. One whose square is past a computer's numbers was never measured."""

from core.notation import show

LARGEST_MSE = 1e300


def error_text(mse: float, root: bool) -> str:
    """The MSE, or with `root` the RMSE."""
    return show(mse**0.5 if root else mse) if mse < LARGEST_MSE else "too large to compute"
