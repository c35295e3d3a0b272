ODD = ["<b>x</b>", "%{y}", "$a$", "=1+1"]
CSV = "\n".join(
    [",".join(ODD), *(f"{2 * k},{k % 5},{k * k % 7},{3 * k + k % 2}" for k in range(2, 30))]
)


def send(lab, text=CSV, name="odd.csv"):
    with lab.page.expect_response("**/upload"):
        file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
        lab.page.locator("input[type=file]").last.set_input_files(file)
    lab.page.wait_for_function("() => !document.querySelector('.upload progress')")
    return lab.settle()


def test_odd_column_names_stay_text_on_every_page(visit):
    lab = send(visit("/data"))
    assert all(name in lab.text("[data-card=preview]") for name in ODD)
    for page, card in (
        ("Descent", "fit"),
        ("Overfitting", "fit"),
        ("Validation", "fit"),
        ("Features", "plot"),
    ):
        lab.click(page, "link")
        assert ODD[0] in [label["text"] for label in lab.labels(card)]
    lab.click("Descent", "link")
    for name in ODD[1:3]:
        assert name in [label["text"] for label in lab.choose("x column", name).labels("fit")]


def test_a_refused_file_keeps_the_current_data_and_the_same_file_can_be_chosen_twice(visit):
    lab = send(visit("/data", expect_errors=True))
    first = lab.link()["file"]
    for text in ("", "name,room\nAda,Room one\nBo,Lab 2b\nCy,Hall\n"):
        assert "The current data is unchanged" in send(lab, text).text(".upload")
        assert lab.link()["file"] == first
    assert send(lab).link()["file"] != first
    assert len({first, lab.link()["file"], send(lab).link()["file"]}) == 3


def test_pasted_cells_and_their_corrections_travel_in_the_link(visit):
    lab = visit("/data")
    lab.page.get_by_label("Pasted cells").fill("a\tb\tc\n1\t2\t1\n2\t-200\t1\n4\t8\t2\n5\t10\t2")
    lab.page.get_by_role("button", name="Use these cells").click()
    lab.page.get_by_text("is ready. It is kept").wait_for()
    lab.type("Codes for “missing”", "-200").choose("Type of c", "category").link()
    friend = visit(lab.page.url.removeprefix(lab.url))
    assert friend.text("[data-card=preview]") == lab.text("[data-card=preview]")
    assert friend.page.get_by_label("Type of c").locator(":checked").inner_text() == "category"
    assert "Delete" in lab.text(".says") and "Delete" not in friend.text(".says")


def test_a_double_click_stores_one_copy(visit):
    lab, sent = visit("/data"), []
    lab.page.on("request", lambda request: request.url.endswith("/upload") and sent.append(1))
    lab.page.get_by_label("Pasted cells").fill("a\tb\n1\t2\n2\t5\n4\t8")
    lab.page.get_by_role("button", name="Use these cells").dblclick()
    lab.page.get_by_text("is ready. It is kept").wait_for()
    assert len(sent) == 1


def test_a_link_that_locks_the_data_set_takes_no_upload(visit):
    lab = visit("/data#data=mpg&lock=data")
    assert "This link locks the data set" in lab.text()
    assert lab.page.locator(".upload").count() == 0


def test_types_are_corrected_and_undone_one_at_a_time(visit):
    lab = send(visit("/data"), "a,b\n1,2\n2,5\n4,8\n7,1")
    lab.choose("Type of a", "category").choose("Type of b", "category")
    assert lab.link()["types"] == '{"a":"category","b":"category"}'
    assert lab.click("Undo: type of a").link()["types"] == '{"b":"category"}'


def test_an_earlier_upload_opens_again_with_its_corrections(visit):
    lab = send(visit("/data")).type("Codes for “missing”", "2,-99")
    first = lab.link()
    assert "missing" not in send(lab, name="other.csv").link()
    assert lab.click("1. odd.csv").link() == first


def test_a_deleted_files_link_asks_for_it_again_and_keeps_its_settings(visit):
    lab = send(visit("/data"))
    key = lab.link()["file"]
    lab.page.on("dialog", lambda dialog: dialog.accept())
    with lab.page.expect_response("**/delete"):
        lab.click("Delete odd.csv")
    friend = visit(f"/overfitting#data=upload&file={key}&x=$a$&degree=2")
    assert "expired or was deleted" in friend.text(".notices")
    assert send(friend).link() | {"file": key} == {
        "v": "1",
        "data": "upload",
        "file": key,
        "x": "$a$",
        "y": "=1+1",
        "degree": "2",
    }
    assert "Degree 2" in friend.text(".cards")


def test_a_file_past_the_limit_is_refused_before_it_is_sent(visit, tmp_path):
    (tmp_path / "big.csv").write_bytes(b"1" * (25 * 2**20 + 1))
    lab = visit("/data")
    lab.page.locator("input[type=file]").set_input_files(tmp_path / "big.csv")
    assert "big.csv is larger than the limit of 25 MB" in lab.settle().text(".upload")
