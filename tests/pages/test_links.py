from urllib.parse import parse_qsl


def link_to(visitor, page):
    return dict(
        parse_qsl(
            next(link.proto.query_string for link in visitor.app.get("page_link") if link.proto.page == page)
        )
    )


def test_changes_go_into_the_link_under_short_names(visit):
    visitor = (
        visit("knn")
        .set("slider", "k", 9)
        .set("selectbox", "metric", "Chebyshev")
        .set("selectbox", "scale", "minmax")
    )
    assert visitor.link == {"k": "9", "p": "inf", "scale": "minmax"}
    assert visit("knn?k=9&p=inf&scale=minmax").text == visitor.text


def test_another_data_set_drops_the_settings_of_the_last(visit):
    assert visit("knn?k=3&x=2&y=3&qx=1").set("selectbox", "data", "wine").link == {"k": "3", "data": "wine"}


def test_shared_settings_follow_to_other_pages(visit):
    assert link_to(visit("knn?data=wine&k=3&x=2&test=0&tab=test"), "kmeans") == {
        "data": "wine",
        "k": "3",
        "x": "2",
    }
    # Without a chosen data set the next page opens on its own, where these features would mean others.
    assert link_to(visit("accuracy_vs_k?cols=0_1&k=3"), "normalisation") == {"k": "3"}


def test_a_data_set_that_does_not_suit_gives_way_with_a_reason(visit):
    visitor = visit("normalisation?data=diabetes&cols=1_2")
    assert "Its label is a number, not a class" in visitor.text
    assert visitor.app.selectbox(key="data").value == "dating"
    assert visitor.link == {}


def test_reset_restores_the_opening_view(visit):
    visitor = visit("kmeans?data=wine&clusters=7&tab=starts")
    assert visitor.press("Reset").text == visit("kmeans").text
