import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from playground.tasks.shipped import PLANS
from playground.training.availability import NO_TENSORFLOW
from tests.browser.driving import ROOT, serving
from tests.browser.test_sharing import websocket_status


def test_the_wheel_serves_every_page_outside_the_checkout_and_without_tensorflow(visit, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT], check=True, capture_output=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert any(name.endswith(".dist-info/licenses/checkpoints/LICENSE.md") for name in wheel.namelist())
    environment = tmp_path / "environment"
    venv.create(environment)
    paths = sysconfig.get_paths("venv", {"base": environment, "platbase": environment})
    python, command = (Path(paths["scripts"], name) for name in ("python", "rnn-playground"))
    install = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-compile",
        next(tmp_path.glob("*.whl")),
    ]
    subprocess.run(install, check=True, capture_output=True)
    # The other libraries are borrowed, which saves a minute. TensorFlow and this checkout are not.
    for library in Path(sysconfig.get_path("purelib")).iterdir():
        if (
            not library.name.startswith(("tensorflow", "playground", "rnn_playground", "_"))
            and library.suffix != ".pth"
        ):
            Path(paths["purelib"], library.name).symlink_to(library)

    listed = subprocess.run(
        [command, "models", "--json"],
        cwd=tmp_path,
        env={"PLAYGROUND_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert listed.stdout.count(str(environment)) == len(PLANS), listed.stderr
    with serving(tmp_path / "home", (command, "--port={port}"), cwd=tmp_path) as server:
        assert websocket_status(server, "foreign.test") == 403
        visitor = visit(server, "")
        expect(visitor.page.get_by_role("button", name="Take the tour")).to_have_css(
            "background-color", "rgb(0, 114, 178)"
        )
        visitor.open("models")
        for path in ("next-char", "translate", "words", "generate"):
            expect(visitor.open(path).figure).to_be_visible()
            expect(visitor.section("Train")).to_contain_text(NO_TENSORFLOW)
