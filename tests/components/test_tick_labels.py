"""The numbers along one axis are written in one way."""

from components.plotting.charts import axis, tick_labels


def test_an_axis_that_goes_past_the_billions_has_no_suffixes():
    assert axis("", (1e10, 2e13), log=True)["texts"] == ["10¹⁰", "10¹¹", "10¹²", "10¹³"]
    assert tick_labels([-2e12, 0, 100, 2.5e6]) == ["−2×10¹²", "0", "100", "2.5×10⁶"]


def test_everyday_sizes_have_suffixes():
    assert tick_labels([1e3, 2e4, 5e6, 1e11]) == ["1,000", "20k", "5M", "100B"]
