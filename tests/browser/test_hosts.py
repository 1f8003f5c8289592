"""The app behind stand-ins for Streamlit Community Cloud and a Hugging Face Space, as docs/deploying.md lists them.

The browser finds every name at one nginx on loopback, so no request reaches the real hosts.
"""

import json
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest
from playwright.sync_api import expect

from playground.checkpoints import store
from tests.browser.driving import CHROMIUM, IS_AT_REST, PATIENCE, QUIET, ROOT, WATCH_RUNS, serving, streamlit
from tests.browser.proxies import WEBSOCKETS, free_port, nginx

SECRET = "correct horse battery staple"
CLOUD = "rnn.streamlit.app"
SPACE = "someone-rnn.hf.space"
SAVED = ROOT / "tests" / "format-1" / "translator"

CLOUD_OVERRIDES = {
    "STREAMLIT_CLIENT_SHOW_ERROR_DETAILS": "false",
    "STREAMLIT_RUNNER_FAST_RERUNS": "true",
    "STREAMLIT_SERVER_RUN_ON_SAVE": "true",
    "STREAMLIT_SERVER_ENABLE_XSRF_PROTECTION": "true",
    "STREAMLIT_BROWSER_GATHER_USAGE_STATS": "true",
}
FRAME = """<!doctype html><body style="margin: 0">
<iframe name="app" style="width: 100vw; height: 99vh; border: 0"
  sandbox="allow-downloads allow-forms allow-modals allow-popups allow-same-origin allow-scripts"></iframe>
"""
CLOUD_PAGE = """<script>
document.querySelector("iframe").src = "/~/+" + location.pathname + location.search;
const show = (address) => history.replaceState(null, "", address);
onmessage = ({ data }) => {
  if (data.stCommVersion !== 1) return;
  if (data.type === "SET_QUERY_PARAM") show(location.pathname + data.queryParams);
  if (data.type === "SET_CURRENT_PAGE_NAME") show(`/${data.currentPageName}${location.search}`);
};
</script>"""
SPACE_PAGE = f"""<script>
document.querySelector("iframe").src = "https://{SPACE}/" + location.search;
onmessage = ({{ data }}) => {{
  if ("queryString" in data) history.replaceState(null, "", `${{location.pathname}}?${{data.queryString}}`);
}};
</script>"""
SERVERS = """
ssl_certificate certificate.pem;
ssl_certificate_key key.pem;
server {{ listen 127.0.0.1:{port} ssl default_server; return 404; }}
server {{
    listen 127.0.0.1:{port} ssl;
    server_name {page_host};
    location / {{ root .; default_type text/html; try_files /page.html =404; }}
    {beside_page}
}}
{apart}
"""
FORWARDED = WEBSOCKETS + " proxy_set_header Host $http_host; proxy_set_header X-Forwarded-For 203.0.113.7;"


class Tab:
    """A host's page in a new browser profile. `app` is the frame in it."""

    def __init__(self, browser, address):
        context = browser.new_context(reduced_motion="reduce")
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.page.add_init_script(WATCH_RUNS)
        self.app = self.page.frame_locator("iframe")
        self.figure = self.app.locator(".st-key-answer .figure").first
        self.box = self.app.locator(".text-box")
        self.page.goto(address)

    def settle(self):
        self.app.locator(".st-key-address").wait_for(state="attached")
        self.page.frame("app").wait_for_function(IS_AT_REST)

    def go(self, title):
        self.app.locator(".st-key-links").get_by_role("link", name=title).click()
        expect(self.app.locator(".st-key-here")).to_have_text(title)
        self.settle()


@pytest.fixture(scope="module")
def internet(browser, tmp_path_factory):
    """A browser for which every name, on every port, is one port of this machine; and a folder for nginx there."""
    folder = tmp_path_factory.mktemp("nginx")
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out certificate.pem"
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    port = free_port()
    options = [
        *QUIET,
        "--no-proxy-server",
        "--ignore-certificate-errors",
        f"--host-resolver-rules=MAP * 127.0.0.1:{port}",
    ]
    chromium = browser.browser_type.launch(executable_path=CHROMIUM, args=options)
    yield SimpleNamespace(browser=chromium, folder=folder, port=port)
    chromium.close()


@pytest.fixture(scope="module")
def uploaded(tmp_path_factory):
    """Only the files that the docs upload to a Space."""
    folder = tmp_path_factory.mktemp("uploaded")
    steps = (ROOT / "docs" / "deploying.md").read_text("utf-8")
    for name in re.search(r"git archive HEAD (.+) \|", steps)[1].split():
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / name)
    return folder


@contextmanager
def on_cloud(internet, uploaded, home):
    secrets = uploaded / ".streamlit" / "secrets.toml"
    secrets.write_text(f'PLAYGROUND_SECRET = "{SECRET}"')
    (internet.folder / "page.html").write_text(FRAME + CLOUD_PAGE)
    with serving(home, streamlit("streamlit_app.py"), cwd=uploaded, **CLOUD_OVERRIDES) as server:
        cookies = 'proxy_set_header Cookie "_streamlit_xsrf=$cookie__streamlit_xsrf";'
        app = f"location /~/+/ {{ proxy_pass {server.url}/; {FORWARDED} {cookies} }}"
        servers = SERVERS.format(port=internet.port, page_host=CLOUD, beside_page=app, apart="")
        try:
            with nginx(internet.folder, internet.port, servers):
                yield SimpleNamespace(server=server, name=CLOUD, link=f"https://{CLOUD}/{{page}}?{{query}}")
        finally:
            secrets.unlink()


def command_of_space():
    """The Dockerfile's, on loopback and a free port."""
    dockerfile = (ROOT / "docs" / "space" / "Dockerfile").read_text("utf-8")
    command = json.loads(dockerfile.partition("\nCMD ")[2].replace("\\\n", ""))
    port = re.search(r"app_port: (\d+)", (ROOT / "docs" / "space" / "README.md").read_text("utf-8"))[1]
    command.remove(f"--server.port={port}")
    command.remove("--server.address=0.0.0.0")
    return (sys.executable, "-m", *command, "--server.port={port}")


@contextmanager
def on_space(internet, uploaded, home):
    (internet.folder / "page.html").write_text(FRAME + SPACE_PAGE)
    with serving(home, command_of_space(), cwd=uploaded, SPACE_HOST=SPACE, PLAYGROUND_SECRET=SECRET) as server:
        app = f"""server {{
            listen 127.0.0.1:{internet.port} ssl;
            server_name {SPACE};
            location / {{ proxy_pass {server.url}; {FORWARDED} proxy_set_header Cookie ""; }}
        }}"""
        servers = SERVERS.format(port=internet.port, page_host="huggingface.co", beside_page="", apart=app)
        with nginx(internet.folder, internet.port, servers):
            link = "https://huggingface.co/spaces/someone/rnn?page={page}&{query}"
            yield SimpleNamespace(server=server, name=SPACE, link=link)


@pytest.mark.parametrize("hosted", [on_cloud, on_space])
def test_visitors_explore_and_the_presenter_stays_signed_in(internet, uploaded, home, hosted):
    with hosted(internet, uploaded, home) as host:
        shutil.copytree(SAVED, home / "models" / "private")
        saved_model = host.link.format(page="translate", query="translate.model=private")

        # A deep link is the fresh server's first request.
        tab = Tab(internet.browser, saved_model)
        expect(tab.figure).to_contain_text("eng-jpn ·")
        tab.box.fill("Tea")
        expect(tab.page).to_have_url(host.link.format(page="translate", query="translate.text=Tea"))
        tab.page.reload()
        expect(tab.box).to_have_value("Tea")
        tab.settle()
        with tab.page.expect_download() as download:
            tab.app.get_by_role("button", name="Save as HTML").click()
        assert "eng-jpn" in download.value.path().read_text("utf-8")
        assert not psutil.Process(host.server.pid).children()  # no training worker

        tab.app.get_by_text("I am the presenter").click()
        tab.app.get_by_label("Secret", exact=True).fill(SECRET)
        tab.page.keyboard.press("Enter")
        expect(tab.app.locator(".st-key-footer")).to_contain_text(f"https://{host.name}")
        tab.settle()
        tab.page.goto(saved_model)
        expect(tab.figure).to_contain_text("private ·")
        tab.settle()
        expect(tab.figure).to_be_visible()
        expect(tab.page).to_have_url(saved_model)

        tab.go("Models")
        expect(tab.page).to_have_url(re.compile("[/=]models$"))
        model = {"name": "sent.zip", "mimeType": "application/zip", "buffer": store.to_zip(store.find(SAVED))}
        tab.app.locator("input[type=file]").set_input_files(model)
        expect(tab.page).to_have_url(re.compile("model="))
        assert len(store.saved()) == 2
        tab.page.context.close()
        assert "secret" not in host.server.log.read_text("utf-8")
