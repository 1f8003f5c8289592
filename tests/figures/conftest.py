import pytest

from tests.browser.conftest import browser  # noqa: F401
from tests.browser.driving import PATIENCE


@pytest.fixture
def new_page(browser):  # noqa: F811
    """Opens a tab, in which no script may fail."""
    pages, errors = [], []

    def open_page(width=1280, height=720, **options):
        options = {"reduced_motion": "reduce"} | options
        page = browser.new_context(viewport={"width": width, "height": height}, **options).new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: errors.append(error))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert not errors


@pytest.fixture
def saved(new_page, tmp_path):
    """Saves a figure as a file and opens that, offline."""

    def open_file(figure, **options):
        path = tmp_path / "figure.html"
        path.write_text(figure.document(), "utf-8")
        page = new_page(offline=True, **options)
        page.goto(path.as_uri())
        page.locator(".figure").wait_for()
        return page

    return open_file
