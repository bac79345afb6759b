"""Run the real app on any page, with no browser."""

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from dtlab.data.dataset import Dataset
from dtlab.topics import site_map

# Every screen that works on the shared table: its page, and the parameters that bring it up.
SCREENS: list[tuple[str, dict[str, str]]] = [
    ("grow", {}),
    ("build", {}),
    ("overfit", {}),
    *(("prune", {"method": name}) for name in ("weakest_link", "reduced_error")),
    ("regression", {}),
    *(
        ("predict", {"view": name})
        for name in ("row", "rules", "mistakes", "threshold", "importance", "download")
    ),
    *(
        ("limits", {"experiment": name, "guess": "skip"})
        for name in ("rescale", "drop", "rotate", "greedy", "useless", "gaps")
    ),
    ("forest", {"guess": "skip"}),
    ("boost", {"method": "gradient"}),
    *(
        ("ensembles", {"view": name, "trees": "10", "rounds": "10"})
        for name in ("compare", "importance")
    ),
    ("code", {}),
    ("data", {"source": "edit"}),
    ("teach", {"job": "player"}),
]


def open_page(path: str, own: Dataset | None = None, **query: object) -> AppTest:
    """`open_page("/grow", dataset="iris")`. An error on the page is raised."""
    test = AppTest.from_function(_app, default_timeout=300, args=(own,))
    # AppTest.switch_page finds only the pages that lie beside its own script.
    test._page_hash = calc_hash(site_map.page(path).path or "home")
    test._bidi_component_manager = BidiComponentManager()  # spares a scan of every package
    test.query_params.update({name: str(value) for name, value in query.items()})
    test.run()
    if test.exception:
        raise RuntimeError(test.exception[0].message, test.exception[0].stack_trace)
    return test


def _app(own: object) -> None:
    import app
    from dtlab.ui import state

    if own is not None:
        state._visit().own = own  # type: ignore[assignment]
    app.main()
