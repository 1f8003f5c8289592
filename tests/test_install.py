import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from playground.checkpoints import store

ROOT = Path(__file__).parents[1]
MAKE = shutil.which("make")

needs_make = pytest.mark.skipif(not MAKE or sys.platform == "win32", reason="the Makefile needs make and a POSIX shell")


def old_python(path):
    """Runs `-c CODE` as a Python that says it is 3.9."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "import sys; sys.version_info = (3, 9, 6); $2"\n')
    path.chmod(0o755)


def make(folder, *arguments):
    for name in ("Makefile", "requirements.txt", "pyproject.toml"):
        shutil.copy2(ROOT / name, folder)
    return subprocess.run([MAKE, *arguments], cwd=folder, env={"PATH": folder / "bin"}, capture_output=True, text=True)


@needs_make
def test_with_only_an_old_python_make_says_which_it_needs_and_leaves_nothing(tmp_path):
    old_python(tmp_path / "bin" / "python3")
    done = make(tmp_path, "run")
    assert done.returncode and "needs Python 3.11 to 3.14" in done.stderr
    assert not (tmp_path / ".venv").exists()


@needs_make
def test_make_finds_a_python_that_fits_and_replaces_an_old_environment(tmp_path):
    old_python(tmp_path / "bin" / "python3")
    old_python(tmp_path / ".venv" / "bin" / "python")
    (tmp_path / "bin" / "python3.12").symlink_to(Path(sys.executable).resolve())
    for tool in ("touch", "uname"):
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))
    assert "Making .venv with python3.12" in make(tmp_path, "install", "PIP=:").stdout  # `:` installs nothing
    assert (tmp_path / ".venv" / "pyvenv.cfg").exists()
    assert "Nothing to be done" in make(tmp_path, "install").stdout


def test_every_shipped_model_has_a_licence():
    licences = (ROOT / "checkpoints" / "LICENSE.md").read_text("utf-8")
    assert [name for name in store.shipped() if f"`{name}`" not in licences] == []
