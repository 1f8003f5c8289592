import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import CHROMIUM, QUIET, Visitor, serving


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("the browser tests need Chromium, on PATH or named in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    """For the tests that bring no data and train nothing."""
    with serving(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a new visitor's browser. No request of theirs may leave the server."""
    visitors = []

    def new_visitor(server, path, **options):
        visitors.append(Visitor(browser, server, **{"reduced_motion": "reduce"} | options))
        return visitors[-1].open(path)

    yield new_visitor
    for visitor in visitors:
        visitor.page.context.close()
        assert not visitor.outside and not visitor.errors
