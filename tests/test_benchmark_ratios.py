"""The ratios that the benchmark of the pages prints."""

from benchmarks.pages import ratio_text


def test_a_ratio_is_taken_within_each_run():
    assert ratio_text([(10, 40), (20, 40), (10, 30)], more_is_better=False) == "3.0× (2.0–4.0)"


def test_a_run_in_which_the_baseline_never_repainted_is_counted_and_has_no_ratio():
    text = ratio_text([(28, 0), (28, 4), (27, 3)], more_is_better=True)
    assert text.strip() == "8.0× (7.0–9.0); the baseline gave 0 in 1 of 3 runs"
    assert "no ratio" in ratio_text([(28, 0)], more_is_better=True)
