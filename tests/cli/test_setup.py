"""Everything is fetched from mocks: a folder for pip, a script for apt-get, a local server for Weka."""

import argparse
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.machines import TREES, archive, jar, put
from wekabridge.cli import setup
from wekabridge.errors import WekaUnavailableError
from wekabridge.jvm import fetch
from wekabridge.jvm.survey import examine

needs_dpkg = pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs dpkg-deb")
needs_sh = pytest.mark.skipif(not shutil.which("sh"), reason="its mock is a shell script")


def run_setup():
    return setup.run(argparse.Namespace(compile=False, cpu=None))


def cached(machine):
    return sorted(path.name for path in (machine / "cache").iterdir())


@pytest.fixture
def machine(bare_machine, monkeypatch):
    """A machine whose pip sees only the folder `wheels`."""
    (bare_machine / "wheels").mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(bare_machine / "wheels"))
    return bare_machine


@pytest.fixture
def with_previous(machine):
    put(machine / "cache/weka-3.9.6/weka.jar", jar("J48", version="3.9.6"))


@pytest.fixture
def with_trees(machine):
    put(machine / "system/weka.jar", jar(*TREES, version="3.6.14"))


def mock_apt(machine, monkeypatch, script):
    put(machine / "bin/apt-get", f"#!/bin/sh\n{script}\n".encode()).chmod(0o755)
    monkeypatch.setenv("PATH", f"{machine / 'bin'}{os.pathsep}{os.environ['PATH']}")


def build_deb(machine, name, content):
    root = machine / "debs" / name
    control = f"Package: {name}\nVersion: 1\nArchitecture: all\nMaintainer: nobody\nDescription: mock\n"
    put(root / "DEBIAN/control", control.encode()).parent.chmod(0o755)
    put(root / f"usr/share/java/{name}-1.jar", content).with_name(f"{name}.jar").symlink_to(f"{name}-1.jar")
    subprocess.run(["dpkg-deb", "--build", root], check=True, capture_output=True)


@pytest.fixture
def repository(machine, monkeypatch):
    """The files of a Weka package repository on a machine with no apt, and the requests that it got."""
    files, requests = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(200 if self.path in files else 404)
            self.end_headers()
            self.wfile.write(files.get(self.path, b""))

        do_CONNECT = do_GET

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        for name, tree in [("simpleCART", "SimpleCart"), ("naiveBayesTree", "NBTree")]:
            description = f"PackageName={name}\nVersion=1.0.2\nPackageURL={url}/{name}.zip\n"
            files[f"{url}/{name}/Latest.props"] = description.encode()
            files[f"{url}/{name}.zip"] = archive({"Description.props": description, f"{name}.jar": jar(tree)})
        # The server is Java's proxy too, so no request can leave this machine.
        options = [f"-Dweka.core.wekaPackageRepositoryURL={url}", "-Dhttp.nonProxyHosts="]
        for scheme in ("http", "https"):
            options += [f"-D{scheme}.proxyHost=127.0.0.1", f"-D{scheme}.proxyPort={server.server_port}"]
        monkeypatch.setenv("JAVA_TOOL_OPTIONS", " ".join(options))
        which = shutil.which
        monkeypatch.setattr(shutil, "which", lambda name: None if name == "apt-get" else which(name))
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        yield files, requests
        server.shutdown()


@pytest.mark.usefixtures("with_previous", "with_trees")
def test_what_is_there_is_left_alone(monkeypatch, capsys):
    monkeypatch.delattr(subprocess, "Popen")
    assert run_setup() == 0
    assert "SimpleCart: Weka 3.6.14" in capsys.readouterr().out


@pytest.mark.usefixtures("with_trees")
@pytest.mark.parametrize("installer", ["pip", pytest.param("uv", marks=needs_sh), "none"])
def test_the_previous_weka_comes_out_of_the_wrapper(machine, monkeypatch, installer):
    if installer != "pip":
        monkeypatch.setattr(fetch, "find_spec", lambda name: None)
        script = f'#!/bin/sh\nshift 3; exec "{sys.executable}" -m pip install "$@"\n'
        put(uv := machine / "bin/uv", script.encode()).chmod(0o755)
        monkeypatch.setattr(shutil, "which", lambda name: str(uv) if name == installer else None)
    info = "python_weka_wrapper3-0.3.2.dist-info"
    wheel = {
        "weka/lib/weka.jar": jar("J48", version="3.9.6"),
        f"{info}/METADATA": "Metadata-Version: 2.1\nName: python-weka-wrapper3\nVersion: 0.3.2\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/RECORD": "",
    }
    put(machine / "wheels/python_weka_wrapper3-0.3.2-py3-none-any.whl", archive(wheel))
    assert run_setup() == 0
    assert (examine("J48 -R").version, examine("Weka").version) == ("3.9.6", "3.9.7")
    assert cached(machine) == ["weka-3.9.6"]


@pytest.mark.usefixtures("with_trees")
def test_it_succeeds_without_the_previous_weka(machine, capsys):
    assert run_setup() == 0
    out, err = capsys.readouterr()
    assert "Going on without Weka 3.9.6" in err
    assert "Run: wekabridge setup" not in out
    assert cached(machine) == []


@needs_dpkg
@pytest.mark.usefixtures("with_previous")
def test_debians_package_is_unpacked_with_its_library(machine, monkeypatch):
    build_deb(machine, "weka", jar(*TREES, version="3.6.14"))
    build_deb(machine, "cup", jar())
    mock_apt(machine, monkeypatch, f'shift; for name; do cp "{machine}/debs/$name.deb" .; done')
    assert run_setup() == 0
    assert examine("NBTree").version == "3.6.14"
    assert sorted(path.name for path in (machine / "cache/weka-debian").iterdir()) == ["cup.jar", "weka.jar"]


@needs_dpkg
@pytest.mark.usefixtures("with_previous")
def test_a_failed_download_is_explained_and_leaves_nothing(machine, monkeypatch):
    mock_apt(machine, monkeypatch, "touch half.deb; echo 'E: Unable to locate package weka' >&2; exit 100")
    with pytest.raises(WekaUnavailableError, match=r"Unable to locate package weka\n.*apt-get update"):
        run_setup()
    assert cached(machine) == ["weka-3.9.6"]


@pytest.mark.weka
@pytest.mark.usefixtures("with_previous")
def test_without_apt_wekas_package_manager_is_used(machine, repository):
    files, requests = repository
    assert run_setup() == 0
    assert set(requests) == set(files)
    assert [examine(tree).version for tree in TREES] == ["3.9.7", "3.9.7"]
    assert not (machine / "wekafiles").exists()


@pytest.mark.weka
@pytest.mark.usefixtures("with_previous")
def test_half_of_the_packages_are_not_kept(machine, repository):
    files, _ = repository
    files.popitem()
    with pytest.raises(WekaUnavailableError, match="naiveBayesTree could not be fetched"):
        run_setup()
    assert cached(machine) == ["weka-3.9.6"]
