"""Getting a page to ask ahead, and watching what it asks."""

import pytest

from components.server.ahead import ROUTE as AHEAD

SET = "(changes) => lab.modules['state/link.js'].set(changes)"


def requests_to(lab, route):
    sent = []
    lab.page.on("request", lambda request: request.url.endswith(route) and sent.append(request))
    return sent


def slider(lab, label):
    return lab.page.get_by_role("slider", name=label)


def hover(lab, target):
    lab.page.mouse.move(0, 0)
    target.hover()


def until_answered_ahead(lab, act):
    """After a refusal the page rests, and then some tries make no request."""
    sent = requests_to(lab, AHEAD)
    for _ in range(30):
        act()
        lab.page.wait_for_timeout(1500)
        lab.page.evaluate("document.activeElement.blur()")
        if sent and sent[0].response().json():
            return lab.settle()
        sent.clear()
    pytest.fail("The server answered nothing ahead.")
