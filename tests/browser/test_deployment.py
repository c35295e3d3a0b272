import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import psutil
from playwright.sync_api import expect

from tests.browser.test_own_data import send
from tests.servers import Server


def test_the_page_rides_out_killed_workers_and_a_restart_with_its_upload(visit, tmp_path):
    with Server(DESCENT_LAB_UPLOADS=tmp_path) as server:
        lab = send(visit("/data", url=server.url, expect_errors=True)).click("Overfitting", "link")
        for worker in psutil.Process(server.process.pid).children():
            worker.kill()
        assert "Degree 5" in lab.type("Polynomial degree", "5").text(".cards")

        server.stop()
        for _ in range(2):
            lab.page.get_by_role("slider", name="Polynomial degree").press("ArrowRight")
        expect(lab.page.get_by_text("Reconnecting")).to_be_visible()
        server.start()
        assert "Degree 7" in lab.settle().text(".cards") and "Reconnecting" not in lab.text()


def test_two_visitors_do_not_affect_each_other(visit):
    first, second = visit("/overfitting#data=houses"), visit("/validation")
    words = second.text()
    first.type("Polynomial degree", "12").choose("x column", "grade")
    second.page.reload()
    assert second.settle().text() == words


def test_the_app_works_under_a_prefix_inside_another_sites_frame(browser):
    with Server(DESCENT_LAB_PREFIX="courses/lab") as server:
        course = (
            '<iframe width="1200" height="700" '
            f'src="{server.url}/courses/lab/overfitting#degree=2"></iframe>'
        )

        class CoursePage(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(course.encode())

        with HTTPServer(("127.0.0.1", 0), CoursePage) as site, browser.new_context() as context:
            threading.Thread(target=site.serve_forever, daemon=True).start()
            page = context.new_page()
            page.goto(f"http://localhost:{site.server_port}/")
            frame = page.frame_locator("iframe")
            expect(frame.get_by_text("Degree 2 underfits")).to_be_visible(timeout=20_000)
            frame.get_by_role("link", name="Features").click()
            expect(frame.get_by_text("0.09299", exact=True)).to_be_visible()
            assert page.frames[1].url == f"{server.url}/courses/lab/features"
            site.shutdown()
