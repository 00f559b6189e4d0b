import pandas as pd

from data.sets import customers

NAME = "<b>Young</b> & *keen*"


def saved(page, label, path):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    download.value.save_as(path)
    return path


def test_from_a_table_to_a_report_and_new_rows(driver, open_tab, tmp_path):
    (table := tmp_path / "shop.csv").write_bytes(customers.content())
    page = open_tab("your_data")
    page.locator("input[type=file]").set_input_files(table)
    driver.act(page, page.get_by_role("tab", name="find groups").click)
    assert page.locator(".st-key-answer").inner_text().startswith("3 groups.")

    page.get_by_role("textbox", name="Name of cluster 1").fill(NAME)
    driver.act(page, lambda: page.keyboard.press("Enter"))
    assert NAME in page.locator(".legend").first.inner_text()
    assert "Young" not in page.url
    report = saved(page, "Report", tmp_path / "report.html")
    first = pd.read_csv(saved(page, "Rows (.csv)", tmp_path / "rows.csv"))

    driver.act(page, page.get_by_role("tab", name="New rows").click)
    page.locator("input[type=file]").last.set_input_files(table)
    second = pd.read_csv(saved(page, "Clusters (.csv)", tmp_path / "new.csv"))
    assert second["cluster name"].equals(first["cluster name"])

    page.set_content(report.read_text(encoding="utf-8"))
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 3
    assert NAME in page.locator("table").first.inner_text()
