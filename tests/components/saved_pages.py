"""Making a saved page, and reading what its file holds."""

import base64
import gzip
import json
import re

from components.static.page import next_piece, offer
from components.static.page_command import read_link

MARKUP = "</script><img src=x onerror=alert(1)>"
TABLE = f"{MARKUP},y\n" + "".join(f"{k},{2 * k + k % 3}\n" for k in range(30))


def job_for(link, *free):
    return offer(read_link(link) | {"free": list(free)})["job"]


def brief(job):
    """A job with three values of each control and two pauses, which is quick to record."""
    now = job["settings"]
    free = {
        name: [
            each
            for k, each in enumerate(values)
            if k in (len(values) // 4, len(values) // 2) or each == now[name]
        ]
        for name, values in job["free"].items()
    }
    return job | {"free": free, "steps": 2, "opening_steps": 0}


def file_of(job):
    texts = []
    while job:
        piece = next_piece(json.loads(json.dumps(job)))
        texts[piece["place"] :], job = [piece["text"]], piece["job"]
    return "".join(texts)


def contents(file, kind):
    found = re.findall(rf'<script type="text/plain" data-kind="{kind}">(.*?)</script>', file)
    return [json.loads(gzip.decompress(base64.b64decode(each))) for each in found]
