import gzip
import os
import signal
import socket
import subprocess
import sys
import tomllib
import zipfile
from types import SimpleNamespace
from urllib.request import Request, urlopen

import pytest
from streamlit import config

from dtlab.commands import cli, serve
from dtlab.data.paths import ROOT
from dtlab.ui import assets, hosts, internals
from tests.browser.driver import free_port, serving

CONFIG = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())


def options(table, prefix=""):
    for name, value in table.items():
        yield from (
            options(value, f"{prefix}{name}.") if isinstance(value, dict) else [prefix + name]
        )


def test_streamlit_knows_every_option_even_the_hidden_one():
    assert CONFIG["runner"]["postScriptGC"] is False
    assert set(options(CONFIG)) <= set(config.get_config_options())


def test_the_defaults_are_safe():
    assert CONFIG["server"]["address"] == "127.0.0.1"
    assert set(CONFIG["server"]["allowedHosts"]) == set(hosts.LOOPBACK)
    assert CONFIG["server"]["maxUploadSize"] == 50
    assert CONFIG["browser"]["gatherUsageStats"] is False
    assert CONFIG["client"]["showErrorDetails"] == "none"


def test_a_wildcard_shares_this_computer_s_own_addresses(monkeypatch):
    found = [SimpleNamespace(family=socket.AF_INET, address=a) for a in ("127.0.0.1", "192.0.2.7")]
    monkeypatch.setattr(hosts.psutil, "net_if_addrs", lambda: {"any": found})
    assert hosts.shared_hosts("0.0.0.0") == ["192.0.2.7"]
    assert hosts.shared_hosts("127.0.0.1") == []
    flags = serve.flags("0.0.0.0", 80)
    assert {"--server.allowedHosts=192.0.2.7", "--logger.hideWelcomeMessage=true"} <= set(flags)


def test_a_busy_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert cli.main(["--port", str(port)]) == 2
    assert capsys.readouterr().err == f"dtlab: port {port} is in use; choose another with --port\n"


@pytest.mark.parametrize(
    ("words", "cause"), [(["fly"], "'fly'"), (["--port", "0"], "65535"), (["fit", "nil"], "nil")]
)
def test_a_mistake_gets_one_line(capsys, words, cause):
    assert cli.main(words) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_stops_the_server_quietly():
    command = [sys.executable, "-m", "dtlab", "--no-browser", "--port", str(free_port())]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **output) as process:
        next(line for line in process.stdout if "Ctrl+C" in line)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[0]
    assert process.returncode == 0


def test_a_script_is_compressed_once_and_still_served_plain(tmp_path):
    script = next(internals.STATIC_FOLDER.glob("js/index.*.js"))
    assert assets._compressed(script) is assets._compressed(script)
    with serving(tmp_path / "log") as address:
        for accepted, decode in (("gzip, br", gzip.decompress), ("identity", bytes)):
            asked = Request(f"{address}/static/js/{script.name}")
            asked.add_header("Accept-Encoding", accepted)
            with urlopen(asked) as reply:
                assert decode(reply.read()) == script.read_bytes()
                assert "immutable" in reply.headers["Cache-Control"]
        with urlopen(f"{address}/static/media/fireworks.gif") as reply:  # it is never shown
            assert (reply.status, reply.read()) == (204, b"")


def test_the_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert {each.name for each in site.iterdir() if not each.suffix} == {"dtcore", "dtlab"}
    assert "Requires-Dist: streamlit" in next(site.glob("*.dist-info/METADATA")).read_text()
    assert (site / "dtlab" / "pages" / "grow.py").exists()

    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}

    def python(*words):
        return subprocess.check_output([sys.executable, *words], text=True, **outside)

    assert python("-c", "from dtlab.data.paths import ROOT; print(ROOT)").strip() == str(
        site / "dtlab"
    )
    assert "sex" in python("-m", "dtlab", "fit", "titanic", "--max-depth", "3").lower()
    module = ROOT / "dtlab" / "player" / "dist" / "streamlit.js"
    with (
        serving(tmp_path / "log", **outside) as address,
        urlopen(f"{address}/dtlab-assets/streamlit.js") as reply,
    ):
        assert reply.read() == module.read_bytes()
        assert reply.headers["Cache-Control"] == "no-cache"
