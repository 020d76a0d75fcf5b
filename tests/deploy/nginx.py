"""The shipped nginx configuration, on loopback."""

import grp
import os
import re
from pathlib import Path

from tests.programs import need
from tests.servers import Process, free_port

DEPLOY = Path(__file__).parents[2] / "deploy"


class Nginx(Process):
    """Only where it listens and the replicas' addresses are changed, and any `edits`."""

    def __init__(self, folder, *replica_ports, edits=()):
        port = free_port()
        (folder / "site").mkdir(parents=True)
        config = (DEPLOY / "nginx.conf").read_text()
        for shipped, edited in edits:
            assert shipped in config
            config = config.replace(shipped, edited)
        (folder / "nginx.conf").write_text(config)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        (folder / "site/listen.conf").write_text(f"listen 127.0.0.1:{port};{scratch}")
        shipped = (DEPLOY / "nginx-site/replicas.conf").read_text()
        (options,) = re.findall(r"^server app:8000 resolve(.*)", shipped, re.M)
        servers = "".join(f"server 127.0.0.1:{replica}{options}" for replica in replica_ports)
        (folder / "site/replicas.conf").write_text(servers)
        settings = f"daemon off; master_process off; pid {folder}/pid;"
        # Some builds default to a group that does not exist. Only root may choose, or needs to.
        settings += "" if os.getuid() else f"user root {grp.getgrgid(0).gr_name};"
        command = [need("nginx", "nginx-light"), "-e", "stderr", "-c", folder / "nginx.conf"]
        super().__init__([*command, "-g", settings], port, folder)
        self.url = f"http://127.0.0.1:{port}"
