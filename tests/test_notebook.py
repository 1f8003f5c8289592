import nbformat
from nbclient import NotebookClient

from tests.conftest import ROOT


def test_the_example_runs_in_jupyter_and_shows_a_card_a_figure_a_bar_and_a_chart():
    notebook = nbformat.read(ROOT / "examples" / "names.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("import sys; assert 'streamlit' not in sys.modules"))
    NotebookClient(notebook, timeout=240, resources={"metadata": {"path": ROOT}}).execute()
    outputs = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())]
    html = "".join(output.get("text/html", "") for output in outputs)
    for shown in ("What it gets wrong", "<iframe", '<progress value="1.000">', "held_out_loss", "vega-lite"):
        assert shown in html
