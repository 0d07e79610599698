"""The guide's proxy blocks, in the real proxies where those are installed."""

import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import httpx
import pytest

from tests.web.servers import PATIENCE

GUIDE = (Path(__file__).parents[3] / "docs" / "playtests.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"(?ms)^```\w*\n(.*?)^```", GUIDE)


def nginx(folder, front):
    [block] = [block for block in BLOCKS if "proxy_pass" in block]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    config = (
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}} "
        f"http {{ {scratch} access_log {folder}/log; server {{ listen unix:{front}; {block} }} }}"
    )
    return config, ["nginx", "-e", "stderr", "-c"]


def caddy(_folder, front):
    [block] = [block for block in BLOCKS if "reverse_proxy /" in block]
    config = block.replace("example.org {", f"http:// {{\nbind unix/{front}")
    config = config.replace("{", "{\nadmin off", 1)
    return config, ["caddy", "run", "--adapter", "caddyfile", "--config"]


@pytest.mark.parametrize("proxy", [nginx, caddy])
def test_a_proxy_logs_nobody_while_the_study_is_down(proxy, tmp_path_factory):
    if not (program := shutil.which(proxy.__name__)):
        pytest.skip(f"{proxy.__name__} is not installed")
    folder = tmp_path_factory.mktemp("proxy")
    front = folder / "front"
    config, command = proxy(folder, front)
    with socket.socket() as down, (folder / "log").open("ab") as log:
        down.bind(("127.0.0.1", 0))
        (folder / "config").write_text(config.replace(":8000", f":{down.getsockname()[1]}"))
        arguments = [program, *command[1:], folder / "config"]
        with subprocess.Popen(arguments, stderr=log, env={"HOME": str(folder)}) as process:
            try:
                deadline = time.monotonic() + PATIENCE
                while not front.exists():
                    assert process.poll() is None, (folder / "log").read_text()
                    assert time.monotonic() < deadline
                    time.sleep(0.02)
                transport = httpx.HTTPTransport(uds=str(front), retries=5)
                with httpx.Client(transport=transport, timeout=PATIENCE) as http:
                    reply = http.get("http://localhost/playtest/?PROLIFIC_PID=who-i-am")
            finally:
                process.terminate()
    assert reply.status_code == 502
    assert "who-i-am" not in (folder / "log").read_text()
