"""Chooses as many stops and pauses for a saved page as its limits allow."""

from dataclasses import dataclass, replace
from math import prod
from statistics import mean
from time import thread_time

from components.framework.messages import Reply
from components.plotting.transport import AT
from components.static.document import standalone
from components.static.plan import Plan, control_of, settings_for, values_of
from components.static.recording import Recorder, packed, reply_to
from core.errors import InputError

SOURCE = "start/saved.js"
MOST_FREE = 3
MOST_BYTES = {0: 4_000_000, 1: 4_000_000, 2: 12_000_000, 3: 12_000_000}  # by the free controls
MOST_REPLIES = 1500
MOST_SECONDS = 60  # of computing
SPARE = 0.85  # An estimate may fill this share of the size.
STOPS = (101, 81, 61, 51, 41, 31, 26, 21, 16, 13, 11, 9, 7, 5, 3)
OPENING_STEPS, STEPS = 201, 11  # the most pauses, at the opening values and at all others
BASE64 = 4 / 3


@dataclass(frozen=True)
class Estimate:
    plan: Plan
    size: int  # in bytes


@dataclass(frozen=True)
class _Cost:
    """What one reply adds to the file, and how long it takes."""

    size: float
    figures: float  # the size of its new figures, which is not part of `size`
    seconds: float


def too_large(plan: Plan) -> InputError:
    fewer = "Free fewer controls, or use" if len(plan.free) > 1 else "Use"
    return InputError(
        f"This view does not fit a saved page, which holds at most "
        f"{MOST_BYTES[len(plan.free)] // 10**6} MB, and {MOST_REPLIES:,} views that take "
        f"{MOST_SECONDS} seconds to compute. {fewer} fewer points or steps."
    )


def _cost(plan: Plan, opening: Reply, links: list[dict[str, str]]) -> _Cost:
    """The mean cost of the replies to these links, once the opening one is stored."""
    first = Recorder()
    first.add("", opening)
    bare, whole, seconds = Recorder(set(first.known)), Recorder(first.known, have=first.have), []
    for place, link in enumerate(links):
        began = thread_time()
        reply = reply_to(plan.page, link, dict(whole.have))
        # Long work is judged by its first piece.
        progress = reply.get("progress")
        pieces = progress["total"] / max(1, progress["done"]) if progress else 1
        seconds.append((thread_time() - began) * pieces)
        whole.add(str(place), reply)
        for card in reply["cards"].values():
            card.pop("figure", None)
        bare.add(str(place), reply)
        if sum(seconds) > 1:  # A heavy view must be refused quickly.
            break
    size, both = (BASE64 * len(packed(each.recording())) / len(seconds) for each in (bare, whole))
    return _Cost(size, max(0, both - size), mean(seconds))


def estimate(page: str, settings: dict[str, str], opening: Reply, names: list[str]) -> Estimate:
    """The fullest plan that fits, judged by a few replies to each free control."""
    controls = {name: control_of(page, opening, name) for name in names}
    plans = [
        Plan(page, settings, {name: values_of(each, most) for name, each in controls.items()})
        for most in STOPS
    ]
    if prod(map(len, plans[-1].free.values())) > MOST_REPLIES:
        raise too_large(plans[-1])
    costs = {}
    for name, values in plans[0].free.items():
        spread = dict.fromkeys(values[(len(values) - 1) * k // 7] for k in (4, 7, 0, 6, 1, 3))
        links = [settings_for(plans[0], opening, {name: value}) for value in spread]
        costs[name] = _cost(plans[0], opening, links)
    fixed = len(standalone(SOURCE)) + BASE64 * len(packed(opening))
    room = SPARE * MOST_BYTES[len(names)] - fixed
    for plan in plans:
        replies = prod(map(len, plan.free.values()))
        # Only the controls that change a figure multiply the figures.
        figures = prod(len(plan.free[name]) for name in names if costs[name].figures)
        size = replies * max((cost.size for cost in costs.values()), default=0)
        size += figures * max((cost.figures for cost in costs.values()), default=0)
        seconds = replies * max((cost.seconds for cost in costs.values()), default=0)
        # A link that is paused needs a second reply for each combination.
        if AT.name in settings:
            replies, seconds = 2 * replies, 2 * seconds
        if replies <= MOST_REPLIES and size <= room and seconds <= MOST_SECONDS:
            left = room - size, MOST_REPLIES - replies, (MOST_SECONDS - seconds) / 4
            plan, more = _with_pauses(plan, opening, *left)
            return Estimate(plan, round(fixed + size + more))
    raise too_large(plans[-1])


def _with_pauses(
    plan: Plan, opening: Reply, room: float, replies: float, seconds: float
) -> tuple[Plan, float]:
    """Spend what is left on pauses, first at the opening values. Also returns their size."""
    if "clock" not in opening:
        return plan, 0
    moments = int(opening["clock"]["end"]) + 1
    # Later steps cost more, because a thinned run lacks them.
    spread = {(min(moments, OPENING_STEPS) - 1) * k // 6 for k in range(1, 7)}
    links = [plan.settings | {AT.name: str(step)} for step in sorted(spread, reverse=True)]
    cost = _cost(plan, opening, links)
    size = cost.size + cost.figures
    affordable = int(min(room / size, replies, seconds / max(cost.seconds, 1e-4)))
    first = min(moments, OPENING_STEPS, affordable)
    others = prod(map(len, plan.free.values())) - 1
    steps = min(first, STEPS, (affordable - first) // max(1, others))
    return replace(plan, steps=steps, opening_steps=first), size * (first + steps * others)


def thinned(plan: Plan, opening: Reply) -> Plan:
    """A smaller plan, for when the estimate proves too low."""
    if plan.steps:
        return replace(plan, steps=plan.steps // 2)
    if plan.opening_steps > STEPS:
        return replace(plan, opening_steps=STEPS)
    free = {
        name: values_of(control_of(plan.page, opening, name), max(STOPS[-1], 2 * len(values) // 3))
        for name, values in plan.free.items()
    }
    thinner = replace(plan, free=free, opening_steps=plan.opening_steps // 2)
    if thinner == plan:
        raise too_large(plan)
    return thinner
