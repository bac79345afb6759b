import pytest


@pytest.mark.parametrize(("fixed", "is_kept"), [({}, False), ({"hide": "ccp_alpha"}, True)])
def test_another_table_drops_the_price_of_a_leaf_unless_a_link_fixed_it(open_page, fixed, is_kept):
    page = open_page("/grow", dataset="diabetes", ccp_alpha=400, max_depth=2, **fixed)
    query = page.selectbox("dt-dataset").select("iris").run().query_params
    assert ("ccp_alpha" in query) == is_kept
    assert "max_depth" in query
