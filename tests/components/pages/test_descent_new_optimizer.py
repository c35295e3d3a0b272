import pytest

from tests.components.pages import new_optimizer
from tests.edited_copy import run_in_edited_copy

FILE = "core/descent/optimizers.py"


def test_one_entry_in_one_file_adds_an_optimiser_to_the_whole_page(tmp_path):
    code = f"from {new_optimizer.__name__} import check_all; check_all()"
    assert run_in_edited_copy(tmp_path, FILE, new_optimizer.add_to, code).split() == ["7"]


def test_a_parameter_cannot_take_the_name_of_another_setting(tmp_path):
    def add(source):
        return new_optimizer.add_to(source).replace("fade", "epsilon")

    with pytest.raises(AssertionError, match="The name 'epsilon' is taken"):
        run_in_edited_copy(tmp_path, FILE, add, "import components.pages.descent.page")
