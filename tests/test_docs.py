import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from playground.corpora.catalogue import CATALOGUE
from playground.tasks.shipped import PLANS

ROOT = Path(__file__).parents[1]
DOCS = {path: path.read_text("utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are for a POSIX shell")
def test_the_examples_run(tmp_path):
    examples = [
        example for text in DOCS.values() for example in re.findall(r"^```(sh|python)\n(.*?)^```", text, re.M | re.S)
    ]
    assert len(examples) >= 5
    prelude = f'set -eo pipefail; rnn-playground() {{ "{sys.executable}" -m playground "$@"; }}\n'
    for language, code in examples:
        line = ["bash", "-c", prelude + code] if language == "sh" else [sys.executable, "-c", code]
        done = subprocess.run(
            line, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True, text=True
        )
        assert done.returncode == 0, code + done.stderr


def test_links_lead_somewhere_and_every_model_and_corpus_is_described():
    for path, text in DOCS.items():
        assert all((path.parent / target).exists() for target in re.findall(r"\]\((?!http)([^)#]+)", text)), path
    assert all(f"`{name}`" in DOCS[ROOT / "docs" / "models.md"] for name in PLANS)
    assert all(f"`{name}`" in DOCS[ROOT / "docs" / "your-data.md"] for name in CATALOGUE)
