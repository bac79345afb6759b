import pytest


@pytest.mark.parametrize(("fixed", "is_kept"), [({}, False), ({"hide": "ccp_alpha"}, True)])
def test_another_table_drops_the_price_of_a_leaf_unless_a_link_fixed_it(open_page, fixed, is_kept):
    page = open_page("/grow", dataset="diabetes", ccp_alpha=400, max_depth=2, **fixed)
    query = page.selectbox("dt-dataset").select("iris").run().query_params
    assert ("ccp_alpha" in query) == is_kept
    assert "max_depth" in query


@pytest.mark.parametrize(("method", "is_offered"), [("gradient", True), ("xgboost", False)])
def test_more_offers_only_the_settings_that_the_method_takes(open_page, method, is_offered):
    page = open_page("/boost", method=method, size=20)
    page.session_state["dt-more"] = True
    offered = {slider.key for slider in page.run().select_slider}
    assert "dt-max_leaf_nodes" in offered
    assert ("dt-min_samples_leaf" in offered) == is_offered
