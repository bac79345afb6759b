"""A picture standing still shows what its page shows at that step, and nothing later."""

import json
import re

import pytest

from dtlab.lessons.compiler import compile_lesson
from dtlab.lessons.course import built_in
from dtlab.lessons.source import from_memory
from dtlab.player.focus import panels_of
from dtlab.publish import stills
from dtlab.publish.lms import PortableHtml
from dtlab.views.static import to_html, to_text

CONTROLS = {"guide", "guess", "chooser", "pseudocode"}


def drawn(link):
    (shown,) = compile_lesson(from_memory("a.md", f"## A\n![It]({link})", {})).shown[0]
    return stills.panels(shown.linked, shown.step, {})


def test_every_panel_of_the_course_is_drawn_with_no_style_sheet():
    seen = set()
    for slug in built_in().sources:
        pictures = (each for stop in built_in().compiled(slug).shown for each in stop)
        for shown in (each for each in pictures if each and each.linked):
            names = {panel["name"] for panel in panels_of(json.loads(shown.linked.board()))}
            if (new := {(shown.ref["page"], name) for name in names}) <= seen:
                continue
            seen |= new
            parts, html = stills.panels(shown.linked, shown.step + 1, {}), PortableHtml("files")
            assert len(parts) >= len(names - CONTROLS), shown.linked.query
            assert "var(--" not in html.of(parts)
            for content in html.files.values():
                assert re.match(rb"<svg[^>]* width=", content)
                assert b"var(--" not in content


@pytest.mark.parametrize(
    ("step", "gains"), [(0, []), (1, ["0.080"]), (2, ["0.080", "0.180"])], ids=range(3)
)
def test_a_search_shows_only_the_candidates_tried_so_far(step, gains):
    """The lowest one and two of ten incomes are rejected: 0.48 − 9/10 × 4/9, 0.48 − 8/10 × 3/8."""
    parts = drawn(f"/grow?features=income&by=candidate&step={step}&show=gain,ranking,arithmetic")
    numbers = set(re.findall(r"0\.\d{3}", to_text(parts)))
    assert numbers & {"0.080", "0.180", "0.320"} == set(gains)


def test_code_keeps_its_lines_and_a_long_stride_finds_its_frame():
    lines = re.sub("<[^>]*>", "", to_html(drawn("/code?step=1&show=code"))).splitlines()
    assert any(line.startswith("          return ") for line in lines)
    assert to_html(drawn("/code?step=2&by=call&show=stack")).count("<li") > 1


def test_a_round_of_boosting_shows_its_own_tree():
    text = to_text(drawn("/boost?method=xgboost&round=1&step=1&show=arithmetic"))
    (shown,) = compile_lesson(
        from_memory("a.md", "## A\n![It](/boost?method=xgboost&round=1)", {})
    ).shown[0]
    assert all(shown.facts[name] in text for name in ("gain", "similarity", "left_similarity"))


def test_a_caption_stays_unless_it_is_a_key():
    assert "never seen them" in to_text(drawn("overfit?max_depth=1&show=validation"))
    assert "minusplus" not in to_text(drawn("boost?step=1"))


def test_the_rows_that_a_sample_left_out_are_hollow_as_its_caption_says():
    still = drawn("forest?dataset=moons&step=1&show=sample,tree")
    left_out = int(re.search(r"(\d+) of 300", to_text(still))[1])
    assert len(re.findall(r'scale\([\d.]+\)" fill="none"', to_html(still))) == left_out
