"""Answering a slider's stops ahead."""

import asyncio

import pytest

from components.inputs.uploaded import store
from components.server import tuning
from components.server.ahead import by_part, respond_ahead, respond_to_check
from components.server.callback import respond, to_json
from components.server.front import Front
from core.errors import InputError


@pytest.fixture(autouse=True)
def ample_time(monkeypatch):
    monkeypatch.setattr(tuning, "AHEAD_SECONDS", 60)
    monkeypatch.setattr(tuning, "AHEAD_MOST_SECONDS", 60)
    monkeypatch.setattr(tuning, "AHEAD_BYTES", 10**9)


def ahead(page, *stops):
    return respond_ahead({"request": {"page": page}, "stops": list(stops)})


def test_each_reply_is_that_of_a_browser_which_has_drawn_the_one_before():
    stops, have = [{"rate": "0.01"}, {"rate": "0.02"}, {"degree": "2"}], {}
    for stop, reply in zip(stops, ahead("/", *stops), strict=True):
        assert to_json(reply) == to_json(respond({"page": "/", "settings": stop, "have": have}))
        have = {name: card.get("key") for name, card in reply["cards"].items()}


def test_like_parts_are_put_side_by_side():
    replies = [{"a": {"b": 1, "c": None}, "d": {"e": 2}}, {"a": {"b": 3, "c": [4]}, "d": {}}]
    assert by_part(replies) == {"a": {"b": [1, 3], "c": [None, [4]]}, "d": [{"e": 2}, {}]}


def test_the_number_of_stops_is_limited():
    assert len(ahead("/cost", *({"n": str(n)} for n in range(10, 99)))) == tuning.AHEAD_STOPS


def test_the_bytes_are_limited(monkeypatch):
    monkeypatch.setattr(tuning, "AHEAD_BYTES", 1000)
    assert len(ahead("/", {"rate": "0.01"}, {"rate": "0.02"})) == 1


def test_work_past_the_limit_is_dropped(monkeypatch):
    monkeypatch.setattr(tuning, "AHEAD_MOST_SECONDS", -1)
    assert ahead("/", {"rate": "0.01"}) == []


def test_timings_are_not_answered_ahead():
    assert ahead("/cost", {"measure": "1"}) == []


def test_a_check_tells_whether_an_upload_has_gone():
    key, token = store().put(b"x,y\n1,2\n2,3\n3,5\n", "three.csv")
    assert respond_to_check({"upload": key}) == respond_to_check({"upload": ""}) == {"gone": False}
    store().delete(key, token)
    assert respond_to_check({"upload": key}) == respond_to_check({"upload": "?"}) == {"gone": True}
    with pytest.raises(InputError, match="damaged"):
        respond_to_check({"upload": 1})


@pytest.mark.parametrize("body", [[], {}, {"request": {"page": "/"}, "stops": [1]}])
def test_a_damaged_request_is_refused(body):
    with pytest.raises(InputError, match="damaged"):
        respond_ahead(body)


def test_a_busy_server_answers_nothing_ahead_but_still_answers_real_requests():
    def app(_, start):
        start("200 OK", [])
        return [b"computed"]

    def answer(path):
        environ = {"REQUEST_METHOD": "POST", "PATH_INFO": path}
        return asyncio.run(front._answer(environ, [])).body

    front = Front(app)
    assert answer("/api/ahead") == b"computed"
    front._load.add(100)
    assert (answer("/api/ahead"), answer("/api/view")) == (b"[]", b"computed")
    front.close()
