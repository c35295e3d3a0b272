"""A saved page: one view and its recorded replies in one HTML file.

The file is made in short pieces. Each comes with the job for the next, so no worker has to remember
anything. assets/js/ui/save-page.js and `descent-lab save` both join the pieces.
"""

import re
from dataclasses import asdict
from math import prod
from time import thread_time
from typing import TypedDict

import orjson

from components.framework.markup import Json
from components.framework.messages import Reply
from components.framework.widgets import names_in
from components.inputs.corrections import FILE
from components.lessons.files import with_lesson_data
from components.pages.catalogue import PAGES
from components.pages.shell_settings import ASK, HIDE, LESSON_SETTINGS, LOCK, PRESENT
from components.plotting.transport import SPEED
from components.server.callback import DAMAGED, checked, to_json
from components.static import limits
from components.static.directions import remove_directions
from components.static.document import embedded, standalone
from components.static.plan import Plan, control_of, declared, is_listable, requests_of
from components.static.recording import Recorder, heading, opening_reply, packed, reply_to
from core.errors import InputError
from core.priority import give_way

PIECE_SECONDS = 0.25  # of computing, after which a piece begins no further reply
# A job names the first parts stored, which most replies share, and the latest.
FIRST_PARTS, LAST_PARTS = 200, 1500


class Piece(TypedDict):
    place: int  # The text replaces all pieces from this one on.
    text: str
    done: int
    total: int
    free: dict[str, list[str]]
    job: Json | None  # what to send for the next piece


def _saved_settings(settings: dict[str, str], free: list[str]) -> dict[str, str]:
    """The link without its lesson, and with no limit on a free control."""
    left_out = {setting.name for setting in (*LESSON_SETTINGS, PRESENT)}
    link = {name: text for name, text in with_lesson_data(settings).items() if name not in left_out}
    for name in link.keys() & {HIDE.name, LOCK.name}:
        link[name] = ",".join(each for each in link[name].split(",") if each not in free)
    return link


def _freeable(page: str, opening: Reply) -> list[str]:
    """The controls that this view shows, and whose values can be listed."""
    names = dict.fromkeys([*names_in(PAGES[page].layout, "Control"), ASK.name])
    return [
        name
        for name in names
        if name in opening["controls"] and name != SPEED.name
        if is_listable(control_of(page, opening, name))
    ]


def _check_free(page: str, opening: Reply, names: list[str]) -> None:
    if len(names) > limits.MOST_FREE:
        raise InputError(f"At most {limits.MOST_FREE} controls can be left free.")
    offered = _freeable(page, opening)
    for name in names:
        if name not in offered:
            why = f"This page has no control called “{name[:40]}”."
            if setting := declared(page).get(name):
                why = f"{setting.label} (“{name}”) cannot be left free in this view."
            raise InputError(f"{why} Choose from: {', '.join(offered)}.")


def _are_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def free_controls(body: Json) -> list[tuple[str, str]]:
    """The name and label of each control that can be left free."""
    request = checked(body)
    page = request["page"]
    opening = opening_reply(page, _saved_settings(request["settings"], []))
    return [(name, control_of(page, opening, name)["label"]) for name in _freeable(page, opening)]


def offer(body: Json) -> Json:
    """The size of the page with the controls that `body` leaves `free`, and its first job."""
    request, names = checked(body), body.get("free", [])
    if not _are_texts(names):
        raise InputError(DAMAGED)
    names = list(dict.fromkeys(names))
    page, settings = request["page"], _saved_settings(request["settings"], names)
    opening = opening_reply(page, settings)
    _check_free(page, opening, names)
    # A default that the page writes into its link must hold at every stop.
    settings |= {name: text for name, text in opening["corrected"].items() if text is not None}
    estimate = limits.estimate(page, settings, opening, names)
    return {
        "size": estimate.size,
        "upload": FILE.name in opening["controls"] or (FILE.name in settings and "data" in names),
        "job": _first_job(estimate.plan),
    }


def _first_job(plan: Plan) -> Json:
    return asdict(plan) | {"place": 0, "done": 0, "size": 0, "known": [], "carry": None}


def _plan_of(job: Json) -> Plan:
    request, free = checked(job), job.get("free")
    counts = [job.get(name) for name in ("steps", "opening_steps", "place", "done", "size")]
    if not (
        isinstance(free, dict)
        and all(values and _are_texts(values) for values in free.values())
        and _are_texts(job.get("known"))
        and all(type(count) is int and count >= 0 for count in counts)
    ):
        raise InputError(DAMAGED)
    plan = Plan(request["page"], request["settings"], free, job["steps"], job["opening_steps"])
    replies = prod(map(len, free.values())) * (1 + plan.steps)
    if replies > limits.MOST_REPLIES or plan.opening_steps > limits.OPENING_STEPS:
        raise InputError(DAMAGED)
    return plan


def _packed_without_key(content: object, plan: Plan) -> bytes:
    """An upload's key would let a reader of the file open the whole table on the server."""
    text = to_json(content)
    for key in re.findall(r"[0-9a-f]{16,}", plan.settings.get(FILE.name, "")):
        text = text.replace(key.encode(), b"saved")
    return packed(orjson.Fragment(text))


def next_piece(job: Json) -> Piece:
    plan = _plan_of(job)
    opening = opening_reply(plan.page, plan.settings)
    _check_free(plan.page, opening, list(plan.free))
    requests = list(requests_of(plan, opening))
    recorder, done, carry = Recorder(set(job["known"])), job["done"], job.get("carry")
    began = thread_time()
    while done < len(requests) and thread_time() - began < PIECE_SECONDS:
        give_way()
        key, settings = requests[done]
        reply = reply_to(plan.page, settings, recorder.have, carry)
        progress = reply.get("progress")
        carry = progress and progress["carry"]
        if not progress:
            remove_directions(reply, plan.page, plan.free)
            recorder.add(key, reply)
            done += 1
    text = "" if job["place"] else standalone(limits.SOURCE)
    text += embedded(_packed_without_key(recorder.recording(), plan), "piece")
    if finished := done >= len(requests):
        about = heading(plan, opening) | {"page": plan.page, "settings": plan.settings}
        text += embedded(_packed_without_key(about, plan), "heading")
    size, known = job["size"] + len(text.encode()), [*job["known"], *recorder.parts]
    del known[FIRST_PARTS:-LAST_PARTS]
    moved = {"place": job["place"] + 1, "done": done, "size": size, "known": known, "carry": carry}
    following = None if finished else asdict(plan) | moved
    if size > limits.MOST_BYTES[len(plan.free)]:
        text, done, following = "", 0, _first_job(limits.thinned(plan, opening))
    return Piece(
        place=job["place"], text=text, done=done, total=len(requests), free=plan.free, job=following
    )
