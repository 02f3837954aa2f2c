"""An installed sieved serves from outside the checkout, for a user who can write almost nowhere."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from tests.processes import HttpServer, lacking, required

ROOT = Path(__file__).parents[2]
NOBODY = 60_000 + os.getpid() % 5000  # no account, and so no data of its own
AS_ROOT = os.geteuid() == 0
UNPRIVILEGED = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if AS_ROOT else {}


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def python_for_anyone():
    for python in (os.path.realpath(sys.executable), "/usr/bin/python3"):
        with suppress(OSError, subprocess.CalledProcessError):
            run(python, "-c", "import sys; assert sys.version_info >= (3, 11)", **UNPRIVILEGED)
            return python
    return lacking("a Python 3.11 that an unprivileged user may run")


@pytest.fixture
def folder():
    spare = Path(f"/var/tmp/sieved-{NOBODY if AS_ROOT else os.getuid()}")
    if spare.exists():
        lacking(f"{spare} not to exist, as it may hold real data")
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        yield Path(name)
    shutil.rmtree(spare, ignore_errors=True)


def requirement(source, folder):
    copy = folder / "source"
    shutil.copytree(
        ROOT / "service", copy / "service", ignore=shutil.ignore_patterns("__pycache__")
    )
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, copy)
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, copy)
        return next(folder.glob("*.whl"))
    git = [required("git"), "-c", "user.name=test", "-c", "user.email=test@example.test"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "Copy"]):
        run(*git, *step, cwd=copy)
    return f"git+{copy.as_uri()}"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_serving_with_no_home_and_a_read_only_package(source, folder):
    programs = folder / "venv" / "bin"
    run(python_for_anyone(), "-m", "venv", "--without-pip", programs.parent, umask=0o022)
    pip = [sys.executable, "-m", "pip", "--python", programs / "python", "install", "-q"]
    run(
        *pip,
        "--no-compile",
        "-c",
        ROOT / "constraints.txt",
        requirement(source, folder),
        umask=0o022,
    )
    shutil.rmtree(folder / "source")
    run("chmod", "-R", "a-w", programs.parent)
    confined = {"env": {"HOME": "/nonexistent"}, "cwd": "/", **UNPRIVILEGED}
    with HttpServer([programs / "sieved", "serve"], "/healthz", **confined) as server:
        assert server.http.put("/v1/summaries/a", json={"k": 2}).status_code == 201
        assert server.http.post("/v1/summaries/a/items", json=[[0], [1], [9]]).is_success
        assert len(server.http.get("/v1/summaries/a").json()["items"]) == 2
        assert "sqlite:////var/tmp/sieved-" in server.output
    if source == "wheel":  # the library has no cache folder at all
        code = (
            "import sieved; s = sieved.Summarizer(1); s.update([1]); assert s.summary().value == 1"
        )
        run(programs / "python", "-c", code, **confined)
