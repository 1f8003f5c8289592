import pytest

from playground.ui.access import is_plainly_local

LOCAL = {"Host": "localhost:8501", "Origin": "http://localhost:8501", "Upgrade": "websocket"}


@pytest.mark.parametrize("host", ["localhost:8501", "127.0.0.1:8501", "[::1]:8501", "localhost"])
def test_a_browser_on_this_machine_is_local(host):
    assert is_plainly_local(None, {"Host": host, "Origin": f"http://{host}"})


@pytest.mark.parametrize("peer", ["192.168.1.20", "2001:db8::1", "not an address"])
def test_another_machine_is_not_local_whatever_its_headers_say(peer):
    assert not is_plainly_local(peer, LOCAL)


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Host": "localhost:8501"},
        {"Host": "rnn.example.org", "Origin": "https://rnn.example.org"},
        LOCAL | {"Host": "rnn.example.org"},
        LOCAL | {"Origin": "https://rnn.example.org"},
        LOCAL | {"Origin": "http://localhost:3000"},
        LOCAL | {"Origin": "null"},
        LOCAL | {"Origin": "http://["},
        *(LOCAL | {name: "127.0.0.1"} for name in ("Forwarded", "X-Forwarded-For", "X-Real-Ip", "Via")),
    ],
)
def test_any_sign_of_a_proxy_or_another_site_is_not_local(headers):
    assert not is_plainly_local(None, headers)
