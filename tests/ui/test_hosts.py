"""`--public-url`, and the links that the app hands out."""

import pytest

from dtlab.ui import hosts
from dtlab.ui.hosts import PublicUrl


@pytest.mark.parametrize(
    ("typed", "origin", "host", "prefix"),
    [
        ("https://school.example", "https://school.example", "school.example", ""),
        (" HTTPS://School.Example/Trees/ ", "https://school.example", "school.example", "/Trees"),
        ("http://lab:8080/~ada/ml-1.2", "http://lab:8080", "lab", "/~ada/ml-1.2"),
        ("http://[::1]:81/", "http://[::1]:81", "::1", ""),
    ],
)
def test_an_address_is_read_as_typed(typed, origin, host, prefix):
    assert PublicUrl.read(typed) == PublicUrl(origin, host, prefix)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "school.example/trees", "ftp://a", "http://", "http://a:b", "http://[::1"),
        *("http://a/?b=1", "http://a/#b", "http://me:pw@a", "http://*.a"),
        *("http://a//b", "http://a/../b", "http://a/b c", "http://a/bäume"),
    ],
)
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match=r"--public-url .* https://school"):
        PublicUrl.read(typed)


def test_links_start_at_the_public_address_or_else_where_the_visitor_is(monkeypatch):
    assert hosts.base_url("http://lab:8501/teach") == "http://lab:8501"
    assert hosts.base_url("https://hub/proxy/8501/teach") == "https://hub/proxy/8501"
    monkeypatch.setattr(hosts, "public", PublicUrl.read("https://school.example/trees/"))
    assert hosts.base_url("http://localhost:8501/teach") == "https://school.example/trees"
