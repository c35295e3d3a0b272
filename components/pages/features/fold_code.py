"""Cross-validation as code for an exported script."""

from components.export.spreadsheets import as_text
from core.features.design import KEPT_LEVELS, Design, Encoder

_CROSS_VALIDATE = '''def cross_validate(encode, y, fold, back):
    """The mean of the folds' MSEs, and each row's squared error. Fold 0 takes no part."""
    squares = np.zeros(len(y))
    for k in range(1, fold.max() + 1):
        train, held = (fold > 0) & (fold != k), fold == k
        X = encode(train)
        weights = least_squares(X[train], y[train])[0] if X[train].any() else np.zeros(X.shape[1])
        squares[held] = (back(X[held] @ weights) - back(y[held])) ** 2
    squares, fold, y = squares[fold > 0], fold[fold > 0], y[fold > 0]
    roots = np.sqrt(pd.Series(squares).groupby(fold).mean().to_numpy())
    return mean_square(roots, back(y)), squares'''

_ONE_HOT = '''def one_hot(cells, train, dropped):
    """A column for each level in the training rows. Any other level gets their average."""
    levels = [level for level in cells[train].unique() if level != dropped]
    columns = (cells.to_numpy(object)[:, None] == np.array(levels, object)).astype(float)
    columns[~cells.isin(cells[train]).to_numpy()] = columns[train].mean(axis=0)
    return columns'''

_COMMONEST = f'''def commonest(codes, train, dropped):
    """One-hot columns for the {KEPT_LEVELS} most common levels, and one for the rest, called -1."""
    tally = codes[train].value_counts().sort_index().sort_values(ascending=False, kind="stable")
    kept = [code for code in dict.fromkeys([dropped, *tally.index]) if code not in (None, -1)]
    return one_hot(codes.where(codes.isin(kept[:{KEPT_LEVELS}]), -1), train, dropped)'''

_POWERS = '''def polynomials(x, train, degree, constant):
    """Columns that give the same fit as x, x², …, in a model with or without a constant."""
    x = x.to_numpy()
    if len(set(x[train])) < degree + constant:
        return np.vander(x, degree + 1, increasing=True)[:, 1:]
    values, _ = orthogonal(x, train, degree - (not constant))
    return values[:, 1:] if constant else values * x[:, None]'''

_ENCODE = """def encode(train):
    return np.column_stack([
{lines}    ])


mse, squares = cross_validate(encode, y, data[{fold!r}].to_numpy(int), {back})
found["cv_rmse"] = np.sqrt(mse)"""

COMPARE = """first, second = found["cv_rmse"], pinned["pinned_cv_rmse"]
differences = (squares - pinned_squares) / max(first, second) ** 2
error = np.sqrt({overlap}) * stats.sem(differences) * max(first, second) ** 2
found["luck_margin"] = stats.t.ppf({quantile}, len(squares) - 1) * error / (first + second)"""


def tools(designs: list[Design]) -> str:
    """The functions that cross-validating these designs takes."""
    encoders = [encoder for design in designs for encoder in design.encoders]
    needed = {
        _CROSS_VALIDATE: True,
        _ONE_HOT: any(encoder.levels for encoder in encoders),
        _COMMONEST: any(encoder.merged for encoder in encoders),
        _POWERS: any(encoder.term.kind == "powers" for encoder in encoders),
    }
    return "\n\n\n".join(code for code, used in needed.items() if used)


def learnt_code(design: Design, encoder: Encoder, header: str) -> str | None:
    """A term's columns as a fold learns them, if the script's own expression does not do that."""
    cells = f"data[{header!r}], train"
    if encoder.merged:
        dropped = encoder.dropped_codes
        code = None if not len(dropped) else int(dropped[0]) if len(dropped) == 1 else -1
        return f"commonest({cells}, {code})"
    if encoder.levels:
        return f"one_hot({cells}, {encoder.dropped and as_text(encoder.dropped)!r})"
    if encoder.term.kind == "powers":
        return f"polynomials({cells}, {len(encoder.names)}, constant={bool(design.constant)})"
    return None


def cell(expressions: list[str], fold: str, back: str) -> tuple[str, str]:
    lines = "".join(f"        {code},\n" for code in expressions)
    about = "Cross-validate it. Each term learns from a fold's training rows only."
    return about, _ENCODE.format(lines=lines, fold=fold, back=back)
