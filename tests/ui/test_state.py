import re

import pytest
from streamlit.testing.v1 import AppTest

from dtlab.topics import site_map
from tests.ui import probe


@pytest.fixture(autouse=True)
def probe_pages(tmp_path, monkeypatch):
    probe.write_pages(tmp_path)
    monkeypatch.setattr(site_map, "ROOT", tmp_path)
    pages = [site_map.Page(path, f"{path}!", "Why?", "", "") for path in ("", "grow", "overfit")]
    (tmp_path / "pages" / "teach.py").touch()  # the footer links to it
    pages.append(site_map.page("teach"))
    monkeypatch.setattr(site_map, "PAGES", pages)


def lab_of(test):
    return test.session_state["seen"][0]


def notes(test):
    return next(e.proto.body for e in test.get("html") if 'class="dt-notes"' in e.proto.body)


def test_each_page_has_its_own_defaults_and_leaves_the_url_bare(open_page):
    grow, overfit = open_page("/grow"), open_page("/overfit")
    assert grow.text[0].value == "grow: penguins to depth 3"
    assert overfit.text[0].value == "overfit: moons to depth 5"
    assert len(lab_of(overfit).dataset.target) == 300
    assert not overfit.query_params
    assert open_page("/").text[0].value.startswith("home")


def test_a_default_size_belongs_to_the_default_table(open_page):
    assert len(lab_of(open_page("/overfit", dataset="xor")).dataset.target) == 400


def test_controls_show_the_url_even_between_their_usual_stops(open_page):
    test = open_page("/grow", dataset="iris", max_depth=27, min_samples_leaf=13)
    assert test.selectbox("dt-dataset").value == "iris"
    assert test.select_slider("dt-max_depth").value == 27
    assert test.select_slider("dt-min_samples_leaf").value == 13


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("max_depth", "31"),
        ("dataset", "../secret"),
        ("noise", "nan"),
        ("ccp_alpha", "inf"),
        ("features", "wings"),
        ("criterion", "squared_error"),
        ("preset", "c5"),
        ("step", "-1"),
        ("trees", "0"),
    ],
)
def test_a_bad_value_gets_a_notice_and_the_default(open_page, name, text):
    test = open_page("/grow", **{name: text})
    assert f"{name}={text}" in notes(test)
    assert test.session_state["seen"] == open_page("/grow").session_state["seen"]


def test_text_from_a_link_stays_text(open_page):
    shown = notes(open_page("/grow", dataset="<img src=x>", task="<i>Find</i> it"))
    assert "&lt;img src=x&gt;" in shown
    assert "&lt;i&gt;Find" in shown


def test_a_change_keeps_local_parameters_and_drops_bad_ones(open_page):
    test = open_page("/grow", task="Look", hide="criterion", trees=9, seed="x")
    test.select_slider("dt-max_depth").set_value("none").run()
    assert lab_of(test).settings["max_depth"] is None
    assert set(test.query_params) == {"task", "hide", "trees", "max_depth"}
    assert not test.get("button_group")


def test_a_new_table_forgets_the_old_one_s_columns(open_page):
    test = open_page("/grow", dataset="moons", features="x", noise=0.1, max_depth=2)
    assert lab_of(test).dataset.features.shape[1] == 1
    test.selectbox("dt-dataset").select("iris").run()
    assert set(test.query_params) == {"dataset", "max_depth"}
    assert "dt-notice" not in notes(test)


def test_a_named_setting_overrides_the_preset(open_page):
    settings = lab_of(open_page("/grow", preset="ID3", missing="learn")).settings
    assert (settings["criterion"], settings["categorical"]) == ("entropy", "multiway")
    assert settings["missing"] == "learn"


def test_an_own_table_belongs_to_one_visitor(open_page):
    def upload():
        from dataclasses import replace

        import streamlit as st

        from dtlab.data import catalogue
        from dtlab.ui import state

        state.arrive("data")
        state.use_own(replace(catalogue.load("iris"), name="mine", key="mine", private=True))
        st.text(state.current().dataset.name)

    owner = AppTest.from_function(upload).run()
    assert owner.text[0].value == "mine"
    stranger = open_page("/grow", dataset="own")
    assert "file is needed again" in notes(stranger)
    assert lab_of(stranger).dataset.name == "penguins"


def test_the_shell_s_scripts_hold_nothing_like_a_tag(open_page):
    """Streamlit's sanitiser would silently drop the whole script."""
    html = "".join(each.proto.body for each in open_page("/grow").get("html"))
    scripts = re.findall(r"<script>(.*?)</script>", html, re.DOTALL)
    assert scripts
    assert not any(re.search(r"<[/\w!]", script) for script in scripts)


def left_in_mid_run():
    import streamlit as st

    from dtlab.lab import settings
    from dtlab.lessons.links import spelled_out
    from dtlab.ui import state

    state.arrive("forest")
    state.current()
    state.local(settings.integer("trees", 25, 1, 200))
    state.arrive("forest")  # a second run, which a link cuts short before the page is reached
    state.arrive("teach")
    left = state.left()
    st.session_state.link = spelled_out(left.page, left.query, left.resolved, left.params)


def test_a_page_that_is_left_in_mid_run_is_remembered_as_it_was_on_screen():
    test = AppTest.from_function(left_in_mid_run, default_timeout=60)
    test.query_params.update(dataset="iris", trees="9")
    assert {"dataset": "iris", "trees": "9"}.items() <= test.run().session_state.link.query.items()
