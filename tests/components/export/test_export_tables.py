"""An exported table holds what the reply for the same link draws and says."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.framework.settings import Choice
from components.pages.catalogue import PAGES
from components.pages.overfitting.settings import SHOW as POINTS_SHOWN
from components.pages.validation.final import QUANTILES
from components.pages.validation.settings import METHODS
from core.notation import format_number
from tests.components.export.exports import (
    ADDRESSES,
    DESCENT,
    FEATURES,
    OVERFITTING,
    VALIDATION,
    run_notebook,
    table,
)
from tests.components.replies import ask, column, find, marks, said, text_of, uploaded

# Buttons side by side choose a view, unless they are listed here.
NOT_VIEWS = {"features", "loss", "schedule", "zoom", "scale", "pen"}
EXPORTED = {
    "error": "loss",
    "train": "loss",
    "test": "test_loss",
    "time": "epoch",
    "weights": "weight_size",
}
GRID_CARDS = {"grid", "kept"}  # pages/test_grid_work.py compares these.
CARDS = {
    "/": {"surface", "contour", "fit", "curves"},
    "/overfitting": {"fit", "errors", "path"},
    "/validation": {"fit", "choice", "diagram", "mean", "summary", *METHODS},
    "/features": {"matrix", "coefficients", "plot", "points"},
}


def chosen(reply, name):
    return reply["controls"][name]["value"]


def at(mark):
    return [column(each) for each in mark["at"]]


def assert_drawn(mark, x, y):
    assert_allclose(at(mark), [np.atleast_1d(x), np.atleast_1d(y)], rtol=1e-9, atol=1e-12)


def named_figures(reply):
    lists = find(
        [*reply["panels"].values(), reply["cards"].get("summary", {}).get("content")], "dl"
    )
    return {text_of(pair[2]): text_of(pair[3]) for each in lists for pair in each[2:]}


def rows_of(node):
    return [[text_of(cell) for cell in row[2:]] for row in find(node, "tr")]


def only(found, flag):
    [index] = found.index[found[flag]]
    return found.loc[index]


def cards_in(node):
    if isinstance(node, list | tuple):
        return {name for child in node for name in cards_in(child)}
    own = {node.name} if getattr(node, "_type", "") == "Card" else set()
    return own | cards_in(node.children) if getattr(node, "children", None) or own else set()


@pytest.mark.parametrize("path", [path for path, page in PAGES.items() if page.script])
def test_every_view_and_card_of_a_page_is_compared_with_its_export(path):
    replies = [ask(address) for address in ADDRESSES if address.partition("#")[0] == path]
    assert cards_in(PAGES[path].layout) - GRID_CARDS == CARDS[path]
    assert {name for reply in replies for name in reply["cards"]} == CARDS[path]
    assert not any(reply["complaints"] or reply["notices"] for reply in replies)
    for setting in PAGES[path].settings:
        switches = setting.name in ("view", "chart", "clock", "method") or (
            isinstance(setting, Choice) and setting.widget == "segments"
        )
        # On Overfitting, `show` only chooses which points are drawn.
        if switches and setting.name not in NOT_VIEWS and setting is not POINTS_SHOWN:
            shown = {chosen(r, setting.name) for r in replies if setting.name in r["controls"]}
            assert shown == {option[0] for option in setting.options}, setting.name


def check_steps(reply, found):
    runs = [run for _, run in found.groupby((found.step == 0).cumsum())]
    for track, run in zip(reply["tracks"], runs, strict=True):
        sent = {name: column(packed) for name, packed in track["columns"].items()}
        rows = run.iloc[sent["step"].astype(int)]
        assert set(run.run) == {track["name"]} and rows.step.iloc[-1] == len(run) - 1
        for name in sent.keys() - {"across", "up", "slope"}:
            exported = rows[EXPORTED.get(name, name)]
            assert [*map(format_number, exported)] == [*map(format_number, sent[name])], name
        charted = EXPORTED.get(chosen(reply, "chart"), "accuracy")
        end = f"{track['name']} ends at {format_number(run[charted].iloc[-1])}"
        assert end in reply["cards"]["curves"]["summary"]
    assert ("epoch" in found) == (reply["clock"]["unit"] == "epoch")
    if "test_loss" in found and chosen(reply, "chart") == "error":
        [mark] = marks(reply, "curves", kind="dots", color="test")
        first = found.iloc[0]
        run = found[found.run == first.lowest_test_run]
        marked = only(run.assign(marked=run.step == first.lowest_test_step), "marked")
        assert_drawn(mark, marked.get("epoch", marked.step), first.lowest_test_loss)
        assert marked.test_loss == pytest.approx(run.test_loss.min())
    if "accuracy" in found:
        check_class_scores(reply, runs)


def check_class_scores(reply, runs):
    ends = [run.iloc[-1] for run in runs]
    if "best_loss" in ends[0]:
        ends.append(ends[0].filter(like="best_").rename(lambda name: name.removeprefix("best_")))
    for (_, losses, rights), end in zip(
        rows_of(reply["panels"]["equation"])[1:], ends, strict=True
    ):
        wanted = end.filter(["train_loss" if "train_loss" in end else "loss", "test_loss"])
        assert losses == " / ".join(format_number(loss, 3) for loss in wanted)
        assert rights == " / ".join(
            f"{right:g}%" for right in end.filter(["accuracy", "test_accuracy"])
        )


def check_rates(reply, found):
    lines, runs = marks(reply, "curves", kind="line"), found.groupby("run", sort=False)
    for line, (name, run) in zip(lines, runs, strict=True):
        assert_drawn(line, run.rate, np.minimum(run.final_loss, 1e300))
        lowest = f"{name} ends lowest at rate {format_number(run.rate[run.final_loss.idxmin()], 2)}"
        assert lowest in reply["cards"]["curves"]["summary"]
    rules = {rule["value"] for rule in marks(reply, "curves", kind="rule", axis="x")}
    assert rules == set(found.filter(["shown_rate", "stable_limit"]).iloc[0])


@pytest.mark.parametrize("address", DESCENT)
def test_descent_exports_its_chart(address):
    reply, found = ask(address), table(address)
    if written := reply["cards"].get("fit", {}).get("content"):
        ends = found.dropna(subset="coefficients_of").filter(regex=r"coefficient\d")
        cells = [list(map(text_of, row[3:])) for row in find(written, "tr")[1:]]
        assert cells == ends.map(format_number).T.to_numpy().tolist()
        heads = [text_of(cell).strip() for cell in find(written, "tr")[0][3:]]
        assert heads == found.coefficients_of.dropna().tolist()
        found = found.dropna(subset="run")
    (check_rates if chosen(reply, "chart") == "rates" else check_steps)(reply, found)


def check_errors(reply, found, across, row, prefix=""):
    """The train and test curves, the rule and the star, and the figures of the fit on show."""
    metric, figures = chosen(reply, "metric"), named_figures(reply)
    for role in ("train", "test"):
        errors, name = found[f"{role}_{metric}"], role.capitalize()
        if errors.isna().all():
            assert not any(label.startswith(name) for label in figures)
            continue
        [line] = marks(reply, "errors", kind="line", color=role)
        charted = np.isclose(found[across].to_numpy()[:, None], at(line)[0], 1e-9, 0).any(axis=1)
        assert_drawn(line, found[across][charted], errors[charted])
        assert figures[f"{name} {metric.upper()}"] == format_number(row[f"{prefix}{role}_{metric}"])
        assert figures[f"{name} R²"] == format_number(row[f"{prefix}{role}_r_squared"], 3)
    assert row.shown_equation in said(reply)
    [rule] = marks(reply, "errors", kind="rule", color="model")
    assert rule["value"] == row[prefix + across]
    stars = marks(reply, "errors", shape="star")
    assert len(stars) == ("starred" in found)
    for star in stars:
        assert_drawn(star, *only(found, "starred")[[across, f"test_{metric}"]])


def check_fit(reply, found):
    row = only(found, "shown")
    check_errors(reply, found, "degree", row)
    assert reply["cards"]["fit"]["title"] == f"Degree {row.degree}"


def check_more(reply, found):
    row = found.iloc[0]
    check_errors(reply, found, "rows", row, "shown_")
    assert reply["cards"]["fit"]["title"] == f"Degree {row.shown_degree:.0f}"
    noise = [rule["value"] for rule in marks(reply, "errors", label="noise")]
    assert noise == row.filter([f"noise_{chosen(reply, 'metric')}"]).tolist()


def check_penalty(reply, found):
    if chosen(reply, "penalty") == "none":
        return check_fit(reply, found)
    row = only(found, "shown")
    check_errors(reply, found, "lambda", row)
    assert row["lambda"] == float(chosen(reply, "lambda"))
    free = format_number(row[f"unpenalised_train_{chosen(reply, 'metric')}"])
    assert ("raises the training error" in said(reply)) == (f"error from {free} to" in said(reply))
    # The path's axis is asinh(β/unit), so sinh of each height is β times one constant.
    rest, *lines = reply["cards"]["path"]["figure"]["marks"]
    x = column(rest["x"])
    heights = np.vstack([*(at(line)[1] for line in lines), column(rest["ys"]).reshape(-1, len(x))])
    charted = np.isclose(found["lambda"].to_numpy()[:, None], x, 1e-9, 0).any(axis=1)
    betas, drawn = found[charted].filter(like="beta_").to_numpy().T, np.sinh(heights)
    unit = np.nanmax(abs(betas)) / np.nanmax(abs(drawn))
    assert_allclose(betas, drawn * unit, rtol=1e-6, atol=1e-9 * unit)
    if chosen(reply, "penalty") == "lasso":
        kept, degree = np.count_nonzero(row.filter(like="beta_")), len(betas)
        assert (f"keeps {kept} of" if kept < degree else f"keeps all {degree}") in said(reply)
    return None


def check_samples(reply, found):
    row, figures = only(found, "shown"), named_figures(reply)
    names = [entry["label"] for entry in reply["cards"]["errors"]["legend"]]
    for name, line in zip(names, marks(reply, "errors", kind="line"), strict=True):
        exported = name.replace("²", " squared").replace(" ", "_")
        assert_drawn(line, found.degree, found[exported])
        assert figures[name.capitalize()] == format_number(row[exported])
    assert reply["cards"]["fit"]["title"].endswith(f"degree {row.degree}")


@pytest.mark.parametrize("address", OVERFITTING)
def test_overfitting_exports_its_view(address):
    checks = {"fit": check_fit, "samples": check_samples, "more": check_more}
    reply = ask(address)
    (checks | {"penalty": check_penalty})[chosen(reply, "view")](reply, table(address))


def model_name(degree, strength=None):
    return f"degree {degree:.0f}" + (f", λ = {format_number(strength)}" if strength else "")


def check_asides(reply, row):
    metric = chosen(reply, "metric")
    assert ("flat_line_mse" in row) == ("A flat line" in said(reply))
    if "flat_line_mse" in row:
        assert f"at least as well: {format_number(row[f'flat_line_{metric}'])}." in said(reply)
    assert ("committed_degree" in row) == ("saw" in reply)
    if "saw" in reply:
        name = model_name(row.committed_degree, row.get("committed_lambda"))
        error = format_number(row[f"committed_test_{metric}"])
        assert f"Test {metric.upper()} {error} for {name}," in said(reply)


def check_folds(reply, found):
    metric, across = chosen(reply, "metric"), found.columns[0]
    errors = f"validation_{metric}"
    assert found.filter(like="validation").columns[0] == errors
    for role in ("validation", "train"):
        [line] = marks(reply, "choice", kind="line", color=role)
        assert_drawn(line, found[across], found[f"{role}_{metric}"])
    [bars] = marks(reply, "choice", kind="segments")
    for edge, end in (("low", "at"), ("high", "to")):
        assert_allclose(found[f"band_{edge}_{metric}"], column(bars[end][1]))
    assert_allclose(found.band_high_mse, found.validation_mse + found.standard_error)
    best, shown = only(found, "starred"), only(found, "shown")
    assert_drawn(*marks(reply, "choice", shape="star"), *best[[across, errors]])
    simplest = only(found, "simplest_within_one_se")
    [mark] = marks(reply, "choice", shape="star" if simplest.starred else "diamond")
    assert_drawn(mark, *simplest[[across, errors]])
    margins = [rule["value"] for rule in marks(reply, "choice", kind="rule", axis="y")]
    assert_allclose(margins, [best[f"band_high_{metric}"]] * (not simplest.starred))
    assert marks(reply, "choice", kind="rule")[0]["value"] == shown[across]
    assert f"picks {model_name(best.degree, best.get('lambda'))}." in said(reply)
    assert f"validation {metric.upper()} is {format_number(best[errors])}" in said(reply)
    if "mean" in reply["cards"]:
        suffix = "_rmse" * (metric == "rmse")
        [dots] = marks(reply, "mean", kind="dots")
        times, (places, played) = column(dots["when"]), at(dots)
        assert_allclose(places, times)
        assert_allclose([shown[f"fold_{time:.0f}{suffix}"] for time in times], played)
        folds = found.filter(regex=rf"^fold_\d+{suffix}$").to_numpy().T
        [faint] = marks(reply, "choice", kind="lines")
        for line in column(faint["ys"]).reshape(-1, len(found)):
            assert np.isclose(folds, line).all(axis=1).any()
    check_asides(reply, shown)


def check_stability(reply, found):
    for method in METHODS:
        card, picks = reply["cards"][method], found[f"{method}_picks"]
        bars = column(card["marks"][0]["heights"])
        assert picks.tolist() == bars[found.degree].tolist() and picks.sum() == bars.sum()
        assert f"degree {found.degree[picks.idxmax()]}" in card["summary"]
        assert f"shuffled and split {picks.sum()} times" in said(reply)


def check_final(reply, found):
    row, metric, figures = found.iloc[0], chosen(reply, "metric"), named_figures(reply)
    assert reply["cards"]["fit"]["title"].endswith(model_name(row.degree, row.get("lambda")))
    rows = rows_of(reply["cards"]["summary"]["content"])
    terms = rows[-len(found) :]
    assert [term[1] for term in terms] == [format_number(value) for value in found.estimate]
    assert figures["R²"] == format_number(row.r_squared)
    assert row.shown_equation in said(reply) and figures["Rows used"] == f"{row.rows:,}"
    if "lambda" not in found:
        for term, each in zip(terms, found.itertuples(), strict=True):
            p = format_number(each.p, 3) if each.p >= 2e-16 else "< 2×10⁻¹⁶"
            assert [term[0], *term[2:]] == [
                each.term,
                format_number(each.standard_error),
                format_number(each.t),
                p,
            ]
        quantiles = map(format_number, row["residual_min":"residual_max"])
        assert [figures[name] for name in QUANTILES] == list(quantiles)
        assert figures["Degrees of freedom"] == f"{row.degrees_of_freedom:,}"
        assert figures["Residual std. error"] == format_number(row.residual_standard_error)
        assert figures["Adjusted R²"] == format_number(row.adjusted_r_squared)
        assert figures.get("F statistic", "undefined") == format_number(row.f)
    picked = (
        f"λ = {format_number(row.picked_lambda)}"
        if "picked_lambda" in row
        else model_name(row.picked_degree)
    )
    error = format_number(row[f"picked_validation_{metric}"])
    assert f"{picked}. Its validation {metric.upper()} is {error}" in said(reply)
    check_asides(reply, row)


@pytest.mark.parametrize("address", VALIDATION)
def test_validation_exports_its_view(address):
    reply = ask(f"{address}&spread=1")
    checks = {"folds": check_folds, "stability": check_stability, "final": check_final}
    checks[chosen(reply, "view")](reply, table(address))


def number(text):
    return float(
        text.replace("×10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ","))
    )


@pytest.mark.parametrize("address", FEATURES)
def test_features_exports_its_coefficients_and_scores(address):
    reply, found = ask(f"{address}&stats=1&digits=1"), table(address)
    head, *rows = rows_of(reply["cards"]["coefficients"]["content"])
    shown = dict(zip(head, zip(*rows, strict=True), strict=True))
    assert list(shown["Column"]) == found.column.tolist()
    assert ("Another" in shown) == ("another_solution" in found)
    names = {"Coefficient": "coefficient", "One solution": "coefficient"}
    for title, name in (names | {"Another": "another_solution"}).items():
        if title in shown:
            assert_allclose(
                found[name], [number(cell.split()[-1]) for cell in shown[title]], rtol=1e-6
            )
    errors = [
        "none" if np.isnan(error) else format_number(error, 6) for error in found.standard_error
    ]
    assert list(shown["Standard error"]) == errors
    assert f"and rank {found['rank'][0]}." in said(reply)

    head, *rows = rows_of(reply["panels"]["scores"])
    assert ("Pinned" in head) == ("pinned_columns" in found)
    for title, *cells in rows:
        name = title.lower().replace("²", " squared").replace(" ", "_")
        for prefix, cell in zip(("", "pinned_"), cells, strict=False):
            value = found[prefix + name][0]
            wanted = (
                "no test rows"
                if np.isnan(value)
                else format_number(value, 3 if "R²" in title else 4)
            )
            assert cell == wanted


@pytest.mark.parametrize(
    ("address", "released"),
    [
        ("/#clock=epochs", "run step loss test_loss epoch theta0 theta1"),
        ("/overfitting#metric=rmse", "degree train_mse test_mse"),
        ("/overfitting#view=samples", "degree variance bias_squared noise expected_error"),
        ("/overfitting#view=more&metric=rmse", "rows train_mse test_mse"),
        ("/overfitting#view=penalty&metric=rmse", "lambda train_mse test_mse beta_1 beta_15"),
        ("/validation", "degree validation_mse standard_error fold_1 fold_10"),
        ("/validation#tune=ridge", "lambda validation_mse standard_error fold_1"),
        ("/features", "column coefficient standard_error t p"),
    ],
)
def test_released_columns_keep_their_names_and_meaning(address, released):
    in_mse = address.replace("metric=rmse", "") + ("&" if "#" in address else "#") + "metric=mse"
    assert table(address)[released.split()].equals(table(in_mse)[released.split()])


def test_a_flat_line_that_does_as_well_as_any_degree_is_exported():
    address = f"/validation#highest=3&{uploaded('no_pattern.csv')}"
    found, names = table(address), run_notebook(address)
    check_folds(ask(f"{address}&spread=1"), found)
    assert names["figures"]["flat_line_rmse"] == pytest.approx(found.flat_line_rmse[0])
