"""A gunicorn worker that runs the same server as `descent-lab`."""

import logging
import os

from gunicorn.workers.base import Worker

from components.server.connections import Server
from components.server.front import Front


class FrontWorker(Worker):
    def run(self) -> None:
        for name, log in (("error", self.log.error_log), ("access", self.log.access_log)):
            logger = logging.getLogger(f"uvicorn.{name}")
            logger.handlers, logger.propagate = log.handlers, False
        logging.getLogger("uvicorn.access").setLevel(logging.INFO)

        async def report_alive() -> None:
            self.notify()
            server.should_exit |= not self.alive or os.getppid() != self.ppid

        server = Server(
            Front(self.wsgi),
            [listener.sock for listener in self.sockets],
            callback_notify=report_alive,
            timeout_notify=1,
            forwarded_allow_ips=self.cfg.forwarded_allow_ips,
            ssl_certfile=self.cfg.certfile,
            ssl_keyfile=self.cfg.keyfile,
            ssl_ca_certs=self.cfg.ca_certs,
            ssl_cert_reqs=self.cfg.cert_reqs,
        )
        server.run()
