"""Two replicas with one uploads folder, behind deploy/nginx.conf. Needs nginx."""

import os
import shutil
import tempfile
from pathlib import Path

from tests.checks import main_job, upload, view
from tests.servers import ROOT, Server, free_port

PREFIX = "/descent-lab/"


def nginx(folder, replicas):
    """The shipped configuration, with loopback addresses in place of the compose network's."""
    port = free_port()
    site = (
        (ROOT / "deploy/nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    )
    site = site.replace(
        "server lab:8050;", " ".join(f"server 127.0.0.1:{each.port};" for each in replicas)
    )
    spools = "".join(
        f"{kind}_temp_path {folder}/{kind};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    user = "user root;" if os.geteuid() == 0 else ""
    log = f"log_format upstream $upstream_addr; access_log {folder}/access upstream;"
    (folder / "nginx.conf").write_text(
        f"{user} daemon off; pid {folder}/pid; events {{}} http {{ {spools} {log} {site} }}"
    )
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    return Server(
        [program, "-e", folder / "errors", "-c", folder / "nginx.conf"],
        port=port,
        health=f"{PREFIX}healthz",
    )


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    settings = {"DESCENT_LAB_PREFIX": PREFIX, "DESCENT_LAB_UPLOADS": folder / "uploads"}
    with (
        Server(**settings) as first,
        Server(**settings) as second,
        nginx(folder, [first, second]) as proxy,
    ):
        main_job(proxy.url, PREFIX)
        root = proxy.url + PREFIX
        key = upload(root)
        replies = [view(root, "/", data="upload", file=key) for _ in range(8)]
        assert len(set((folder / "access").read_text().split()[-8:])) == 2, "both replicas answered"
        first.stop()
        replies += [view(root, "/", data="upload", file=key) for _ in range(4)]
        assert all(reply == replies[0] for reply in replies)
print("Two replicas behind nginx give the same replies, and either can stop.")
