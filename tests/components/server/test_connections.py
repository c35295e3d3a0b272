"""The server under a room's habits. Nothing here is timed: a fault shows as a wait without end."""

import http.client
import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import psutil
import pytest
from flask import Flask, request

import cli
from components.server import addresses, connections, front, tuning
from components.server.background import listen, serve
from core import priority
from core.errors import InputError
from core.tables import MAX_BYTES
from tests.checks import view
from tests.servers import SERVERS, Server, fetch, with_open_files

PATIENCE = 20  # less than the keep-alive time, after which idle connections would go anyway


def connect(port):
    return closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE))


def ask(connection, path, body=None, **headers):
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    return response.status, response.read()


def once(port, *arguments, **headers):
    with connect(port) as connection:
        return ask(connection, *arguments, **headers)


def until(condition):
    end = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.01)


@contextmanager
def small_server():
    """The real server around an app whose long requests last until `finish` is set."""
    app, finish, entered = Flask(__name__), threading.Event(), []
    large = bytes(8 * 2**20)
    app.add_url_rule("/quick", "quick", lambda: "ok")
    app.add_url_rule("/large", "large", lambda: entered.append(1) or large)
    app.add_url_rule("/echo", "echo", lambda: request.get_data(), methods=["POST"])

    @app.post("/upload")
    @app.post("/wait")
    def upload():
        entered.append(1)
        finish.wait(PATIENCE * 2)
        return "done"

    @app.post("/long")
    def long():
        try:
            while not finish.wait(0.001):
                sum(range(20_000))
                priority.give_way()
        except InputError as error:
            entered.append(1)
            return str(error)
        return "done"

    listener = socket.create_server(("127.0.0.1", 0), backlog=tuning.BACKLOG)
    server = connections.Server(front.Front(app), [listener])
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        port, still_open = listener.getsockname()[1], server.server_state.connections
        yield SimpleNamespace(port=port, finish=finish, entered=entered, open=still_open)
    finally:
        finish.set()
        server.should_exit = True
        thread.join(PATIENCE)
        assert not thread.is_alive()


def stall(stack, port, sent):
    link = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
    link.sendall(sent)


NEVER_READ = b"GET /large HTTP/1.1\r\nHost: a\r\n\r\n"
NEVER_FINISHED = b"POST /echo HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nabc"


@pytest.mark.parametrize("name", SERVERS)
def test_idle_connections_lock_nobody_out_under_a_hard_limit_on_files(name, capfd, tmp_path):
    tuning.make_room_for_connections()
    command = with_open_files(SERVERS[name], 256, hard=True)
    with Server(command, DESCENT_LAB_UPLOADS=tmp_path) as server, ExitStack() as stack:
        for _ in range(50):
            stall(stack, server.port, b"")  # browsers open connections that they never use
        for _ in range(600):
            assert ask(stack.enter_context(connect(server.port)), "/healthz") == (200, b"ok")
        view(server.url + "/", "/", data="houses-all")
    assert capfd.readouterr().err == ""


def test_a_soft_limit_is_raised_and_a_class_gets_further_processes_that_end_too(tmp_path):
    command = with_open_files(SERVERS["descent-lab"], 256)
    with Server(command, DESCENT_LAB_UPLOADS=tmp_path) as server, ThreadPoolExecutor(8) as pool:
        process = psutil.Process(server.process.pid)
        if psutil.LINUX:
            assert process.rlimit(psutil.RLIMIT_NOFILE)[0] > 1200
        alone = view(server.url + "/", "/")
        assert not process.children()

        with ExitStack() as stack:
            for _ in range(2 * tuning.CLASS_FROM):
                stall(stack, server.port, b"")
            until(process.children)
        assert all(pool.map(lambda _: view(server.url + "/", "/") == alone, range(16)))
        children = process.children()
    until(lambda: not any(map(is_running, children)))


def test_a_server_that_is_open_to_a_room_starts_further_processes_at_the_first_visit():
    from app import server

    children = psutil.Process().children
    before = set(children())
    # It is told that it serves a room, but only this machine can reach its socket.
    running = serve(listen("127.0.0.1", 0), "192.0.2.1", server)
    try:
        assert set(children()) <= before
        with socket.create_connection(("127.0.0.1", running.port)):
            until(lambda: set(children()) - before)
    finally:
        running.stop()
    assert set(children()) <= before


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_further_process_answers_as_this_one_does_and_its_death_is_reported():
    from app import server

    scope = {"server": None, "method": "GET", "raw_path": b"/_dash-layout", "query_string": b""}
    environ = front._environ(scope | {"http_version": "1.1", "scheme": "http", "headers": []})
    with closing(front.Process()) as process, closing(front.Threads(server)) as threads:
        until(lambda: process.ready)
        there, here = (each.submit(environ, b"").result(PATIENCE) for each in (process, threads))
        assert there.status == 200 and json.loads(there.body) == json.loads(here.body)
    with pytest.raises(ChildProcessError):
        process.submit(environ, b"").result(PATIENCE)


def test_stalled_readers_and_writers_hold_no_thread():
    with ExitStack() as stack, small_server() as server:
        for _ in range(tuning.THREADS + 4):
            stall(stack, server.port, NEVER_READ)
            stall(stack, server.port, NEVER_FINISHED)
        until(lambda: len(server.entered) == tuning.THREADS + 4)
        assert once(server.port, "/quick") == (200, b"ok")


def test_stalled_connections_are_dropped_but_one_that_waits_for_its_reply_is_not(monkeypatch):
    monkeypatch.setattr(tuning, "STALLED_SECONDS", 1)
    with ExitStack() as stack, ThreadPoolExecutor() as pool, small_server() as server:
        waiting = pool.submit(once, server.port, "/upload", b"x")
        until(lambda: server.entered)
        for sent in (b"", b"GET /qu", NEVER_FINISHED, NEVER_READ):
            stall(stack, server.port, sent)
        until(lambda: len(server.entered) == 2)
        until(lambda: len(server.open) == 1)
        server.finish.set()
        assert waiting.result() == (200, b"done")


def test_long_requests_do_not_take_every_thread(monkeypatch):
    monkeypatch.setattr(priority, "LONG_FROM", 0.001)
    many = tuning.THREADS + 4
    with ThreadPoolExecutor(many) as pool, small_server() as server:
        replies = [pool.submit(once, server.port, "/long", b"%d" % k) for k in range(many)]
        until(lambda: len(server.entered) == many - priority.MOST_LONG)
        assert once(server.port, "/quick") == (200, b"ok")
        server.finish.set()
        texts = [reply.result()[1].decode() for reply in replies]
    assert texts.count("done") == priority.MOST_LONG and set(texts) == {"done", priority.BUSY}


def test_a_request_that_is_sent_again_is_computed_once():
    with ExitStack() as stack, small_server() as server:
        links = [stack.enter_context(connect(server.port)) for _ in range(4)]
        for link, body in zip(links, (b"x", b"x", b"x", b"y"), strict=True):
            link.request("POST", "/wait", body)
        until(lambda: len(server.entered) >= 2 and once(server.port, "/quick"))
        links[0].close()
        server.finish.set()
        assert {link.getresponse().read() for link in links[1:]} == {b"done"}
        assert len(server.entered) == 2
        assert once(server.port, "/wait", b"x")[0] == 200 and len(server.entered) == 3


def test_uploads_do_not_take_every_thread():
    many = tuning.THREADS + 4
    with ThreadPoolExecutor(many) as pool, small_server() as server:
        replies = [pool.submit(once, server.port, "/upload", b"x") for _ in range(many)]
        until(lambda: len(server.open) == many and len(server.entered) >= tuning.UPLOADS_AT_ONCE)
        assert once(server.port, "/quick") == (200, b"ok")
        assert len(server.entered) == tuning.UPLOADS_AT_ONCE
        server.finish.set()
        assert {reply.result() for reply in replies} == {(200, b"done")}


def test_a_long_request_pauses_until_a_quick_one_has_ended(monkeypatch):
    settings = {
        "LONG_FROM": 0,
        "LEAST_SHARE": 1e-9,
        "LONGEST_PAUSE": PATIENCE,
        "QUICK_FOR": PATIENCE,
    }
    for name, value in settings.items():
        monkeypatch.setattr(priority, name, value)

    def long():
        with priority.as_request():
            priority.give_way()

    with ThreadPoolExecutor() as pool:
        with priority.as_request():
            paused = pool.submit(long)
            with pytest.raises(TimeoutError):
                paused.result(0.2)
        paused.result(PATIENCE / 2)


def test_bodies_arrive_whole_and_their_room_is_given_back(monkeypatch):
    monkeypatch.setattr(tuning, "BODY_ROOM", 2**20)
    body = bytes(range(256)) * 2000
    with small_server() as server:
        assert once(server.port, "/echo", body * 8)[0] == 503
        for sent in (body, iter([body[:5], body[5:]]), body):  # an iterator is sent in chunks
            assert once(server.port, "/echo", sent) == (200, body)


def test_the_server_starts_and_stops_in_the_background_and_names_the_upload_limit():
    running = cli.start(port=0)
    try:
        assert running.urls == [f"http://127.0.0.1:{running.port}/"]
        assert b"Descent Lab" in fetch(running.urls[0]).read()
        status, reply = once(running.port, "/upload", bytes(MAX_BYTES + 1), **{"X-File-Name": "a"})
        assert status == 413 and b"25 MB" in reply
        with pytest.raises(cli.CannotListen):
            cli.start(port=running.port)
    finally:
        running.stop()
    cli.start(port=running.port).stop()


def test_the_address_that_a_room_can_reach_comes_first(monkeypatch):
    cards = {  # the address, whether it is up, its flags, and the bytes that it has received
        "lo": ("127.0.0.1", True, "", 900),
        "docker0": ("172.17.0.1", True, "", 800),
        "vEthernet (WSL)": ("172.20.0.1", True, "", 700),
        "campus": ("10.8.0.2", True, "up,pointopoint", 600),
        "unplugged": ("192.168.9.9", False, "", 500),
        "Bluetooth": ("169.254.3.4", True, "", 400),
        "Ethernet 2": ("192.168.56.1", True, "", 0),
        "Wi-Fi": ("10.20.30.40", True, "", 300),
    }
    facts = {
        name: SimpleNamespace(family=socket.AF_INET, address=at, isup=up, flags=flags, bytes_recv=n)
        for name, (at, up, flags, n) in cards.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: [facts[name]] for name in facts})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: facts)
    monkeypatch.setattr(psutil, "net_io_counters", lambda pernic: facts)
    expected = ["10.20.30.40", "192.168.56.1", "172.17.0.1", "172.20.0.1", "10.8.0.2"]
    assert addresses.network_addresses() == expected
