import gzip
import json
import re
import socket
import subprocess
import sys

import numpy as np
import pytest

from app import server
from components.pages.catalogue import PAGES
from tests.components.replies import ask, find, said
from tests.servers import CALLBACK, callback_body

CSV = (
    b"age;height\n" + b"".join(b"%d;%d,5\n" % (k, 80 + 6 * k) for k in range(2, 12)) + b"13;-200\n"
)


@pytest.fixture
def client():
    return server.test_client()


def upload(client, data=CSV, name="kids.csv"):
    return client.post("/upload", data=data, headers={"X-File-Name": name})


def test_a_first_visit_is_small_cached_and_from_this_host_alone(client):
    page = client.get("/")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe-eval" not in page.headers["Content-Security-Policy"]
    files = [
        client.get(address, headers={"Accept-Encoding": "gzip"})
        for address in re.findall(r'(?:src|href)="([^"]+)"', page.text)
    ]
    assert all(
        file.status_code == 200 and "immutable" in file.headers["Cache-Control"] for file in files
    )
    assert sum(len(file.data) for file in files) < 1_950_000
    assert not re.search(r'(?:src|href)="(?:https?:)?//', page.text)


def test_compressed_replies_are_never_served_to_the_next_visitor(client):
    replies = [
        gzip.decompress(
            client.post(
                f"/{CALLBACK}",
                json=callback_body(page, {}),
                headers={"Accept-Encoding": "gzip"},
            ).data
        )
        for page in ("/cost", "/features")
    ]
    assert b"Cheapest" in replies[0] and b"Cheapest" not in replies[1]


@pytest.mark.parametrize("page", PAGES)
def test_the_public_route_answers_as_dashs_own_does(client, page):
    body = callback_body(page, {})
    through_dash = {
        "output": "reply.data",
        "outputs": {"id": "reply", "property": "data"},
        "inputs": [{"id": "request", "property": "data", "value": body["request"]}],
    }
    reply = client.post(f"/{CALLBACK}", json=body).json
    expected = client.post("/_dash-update-component", json=through_dash).json
    assert reply["cards"] and reply == expected["response"]["reply"]["data"]


def test_replies_are_json_that_a_browser_can_parse():
    column = np.array([[1.5, 0], [np.inf, 0]])[:, 0]
    assert server.json.dumps([column, float("nan"), np.int64(2)]) == "[[1.5,null],null,2]"


@pytest.mark.parametrize(
    "route", [CALLBACK, "_dash-update-component", "export", "qr", "delete", "upload"]
)
@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"null",
        b'{"output": 1, "inputs": 7, "link": 1, "page": {}}',
        b" " * 300_000,
    ],
)
def test_a_damaged_request_is_refused_with_a_sentence(client, route, body):
    reply = client.post(f"/{route}", data=body, content_type="application/json")
    assert reply.status_code < 500 and "Traceback" not in reply.text
    assert reply.json == {} or reply.json["message"].endswith(".")


def test_an_upload_works_on_every_page_and_takes_corrections_from_the_link(client):
    link = f"#data=upload&file={upload(client).json['key']}&split=none"
    assert "The decimal mark is a comma" in said(ask("/data" + link))
    for page in ("/", "/overfitting", "/features"):
        assert "80.5 + 6·age" in said(
            ask(f"{page}{link}&missing=-200" + "&degree=1" * (page != "/features"))
        )
    assert "picks degree 1" in said(ask(f"/validation{link}&missing=-200"))
    assert "Left out: 1 row" in said(ask(f"/cost{link}&missing=-200&view=batches"))
    assert ask(f"/data{link}&header=first&missing=-200")["corrected"] == {"header": None}


def test_dates_serve_as_x_and_are_labelled_as_dates(client):
    text = "when,y\n" + "".join(f"{day}/03/2024,{2 * day}\n" for day in range(1, 29))
    key = upload(client, text.encode()).json["key"]
    reply = ask(f"/overfitting#data=upload&degree=1&file={key}")
    assert "when is a date, and counts in years" in said(reply)
    assert reply["cards"]["fit"]["figure"]["frame"]["x"]["texts"][0].startswith("2024-03-0")


def test_correcting_a_type_leaves_the_readers_other_decisions_on_show(client):
    controls = ask(f'/data#data=upload&file={upload(client).json["key"]}&types={{"age":"number"}}')[
        "controls"
    ]
    assert [controls[name]["value"] for name in ("separator", "decimal", "header")] == [
        ";",
        ",",
        "1",
    ]


def test_a_type_that_cannot_be_read_is_undone_by_itself(client):
    key = upload(client, b"name,a,b\nAl,1,2\nBo,2,5\nCy,3,-9\n").json["key"]
    reply = ask(
        f'/data#data=upload&file={key}&missing=-8 -9&types={{"name":"number","a":"category"}}'
    )
    undo = {
        label: attributes["set"]
        for _, attributes, label in find(reply["cards"]["notes"]["content"], "button")
    }
    assert undo["Undo: type of name"] == {"types": {"name": None}}
    assert "Missing 0 0 1" in said(ask(f"/data#data=upload&file={key}&missing=-8 -9"))


@pytest.mark.parametrize("numbers", [0, 2])
def test_correcting_500_types_keeps_the_reply_small(client, numbers):
    names = [f"column{k}" for k in range(500)]
    rows = [names, *([str(k * row % 97) for k in range(500)] for row in range(1, 9))]
    key = upload(client, "\n".join(map(",".join, rows)).encode()).json["key"]
    types = json.dumps(dict.fromkeys(names[numbers:], "category"))
    reply = ask(f"/data#data=upload&file={key}&types={types}")
    assert len(find(reply["cards"]["preview"]["content"], "select")) == 500
    assert not reply["complaints"] and len(json.dumps(reply)) < 600_000


def test_only_the_token_deletes_an_upload_and_its_link_then_keeps_its_settings(client):
    sent = upload(client).json
    assert (
        client.post("/delete", json={"key": sent["key"], "token": sent["key"]}).status_code == 400
    )
    assert not ask(f"/#data=upload&file={sent['key']}").get("blocked")
    assert client.post("/delete", json=sent).status_code == 200
    gone = ask(f"/#data=upload&file={sent['key']}&x=age&rate=0.01")
    assert "expired or was deleted" in said(gone) and gone["corrected"] == {}


@pytest.mark.parametrize(
    "data, cause",
    [
        (b"", "empty"),
        (b"\x89PNG\0\0\x01\x02" * 9, "binary"),
        (b"a,b\nx,y\n", "only text"),
        (b"1" * (25 * 2**20 + 1), "25 MB"),
    ],
    ids=range(4),
)
def test_unusable_files_are_refused_with_their_cause(client, data, cause):
    assert cause in upload(client, data).json["message"]


def test_the_health_check_answers(client):
    assert client.get("/healthz").text == "ok"


def test_the_command_says_plainly_when_the_port_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = subprocess.run(
            [sys.executable, "cli.py", "--port", port], capture_output=True, text=True
        )
    assert result.returncode == 1 and result.stderr.startswith(f"Port {port} is already in use.")
