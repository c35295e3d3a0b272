"""What each of two bypasses of Dash saves, in Chromium."""

import statistics

from playwright.sync_api import sync_playwright

from benchmarks.report import row
from tests import chromium
from tests.browser.lab import Lab
from tests.servers import CALLBACK, Server

ROUNDS = 40
# The time from a new learning rate until its reply has been parsed, by either route.
REPLY = """async ([direct, rate, route]) => {
    const plots = Object.entries(lab.plots["/"]);
    const have = Object.fromEntries(plots.map(([name, plot]) => [name, plot.key]));
    const request = {page: "/", settings: {rate}, have};
    const began = performance.now();
    if (direct) {
        const headers = {"Content-Type": "application/json"};
        const body = JSON.stringify({request});
        await (await fetchPatiently(route, {method: "POST", headers, body}, () => {})).json();
    } else {
        await new Promise((done) => {
            const stop = dash_stores[0].subscribe(() => {
                const reply = dash_component_api.getLayout("reply").props.data;
                if (reply?.controls.rate.value === rate) done(stop());
            });
            dash_clientside.set_props("request", {data: request});
        });
    }
    return performance.now() - began;
}"""
# The time until a table of 20 rows and 5 columns has new text in the document.
TABLE = """async ([lists, text]) => {
    const el = lists
        ? (tag, children) => [tag.toLowerCase(), {}, ...children]
        : (type, children) => ({namespace: "dash_html_components", type, props: {children}});
    const several = (length, make) => Array.from({length}, make);
    const line = () => el("Tr", several(5, () => el("Td", [text])));
    const table = el("Table", [el("Tbody", several(20, line))]);
    const {update} = lab.modules["state/store.js"];
    const drawer = document.querySelector(".drawer");
    const began = performance.now();
    await new Promise((done) => {
        const observer = new MutationObserver(() => {
            if (drawer.textContent === text.repeat(100)) done(observer.disconnect());
        });
        observer.observe(drawer, {subtree: true, childList: true, characterData: true});
        if (lists) update({panels: {...lab.state.panels, lesson: [table]}});
        else dash_clientside.set_props(["components", "props", "children", 3], {children: table});
    });
    return performance.now() - began;
}"""


def main():
    with sync_playwright() as playwright, Server() as server:
        page = chromium.launch(playwright).new_page(reduced_motion="reduce")
        Lab(page, server.url).visit("/")
        row("median milliseconds", "ours", "Dash")
        for title, script in (
            ("a reply to the rate slider", REPLY),
            ("a table of 100 cells", TABLE),
        ):
            medians = [
                statistics.median(
                    page.evaluate(script, [ours, f"0.0{k + 10}{1 + ours}", CALLBACK])
                    for k in range(ROUNDS)
                )
                for ours in (True, False)
            ]
            row(title, *medians)
