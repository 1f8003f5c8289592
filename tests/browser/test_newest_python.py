"""Runs on a fresh install whose Python NEWEST_PYTHON names. `.ci/run` makes one."""

import os
import re
import subprocess

import pytest

from tests.browser.driving import ROOT, serving

PYTHON = os.environ.get("NEWEST_PYTHON")

pytestmark = pytest.mark.skipif(not PYTHON, reason="NEWEST_PYTHON does not name the Python of a fresh install")


def run(*arguments):
    done = subprocess.run([PYTHON, *arguments], capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_it_is_the_newest_that_the_readme_names_and_has_no_test_tools():
    newest = re.search(r"Python 3\.\d+ to (3\.\d+)", (ROOT / "README.md").read_text("utf-8"))[1]
    assert run("--version").startswith(f"Python {newest}.")
    assert not re.search("^(pytest|playwright|mypy|ruff) ", run("-m", "pip", "list"), re.M)


def test_it_trains_exports_and_opens_a_page(visit, home, tmp_path):
    run("-m", "playground", "train", "next-char", "--hidden=8", "--epochs=1", "--out", tmp_path / "model")
    run("-m", "playground", "export", tmp_path / "model", tmp_path / "exported")
    assert list((tmp_path / "exported").rglob("saved_model.pb"))
    with serving(home, (PYTHON, "-m", "playground", "--port={port}")) as server:
        visit(server, "generate")  # this waits for the answer, and fails on any error in the page
