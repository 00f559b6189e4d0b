"""An analyst's whole task on Your data."""

import numpy as np
import openpyxl
import pandas as pd

import algos
from algos.splits import split_rows


def flats(n, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {"flat ID": [f"F{seed}-{row}" for row in range(n)], "area": rng.normal(60, 15, n).round(1)}
    )
    table["town"] = rng.choice(["=Ayr", "Bath", "Cork"], n)
    table["rent"] = (9 * table.area + 200 * (table.town == "Bath")).round(2)
    table["lift"] = rng.choice(["yes", "no"], n)
    table.loc[::11, "area"] = np.nan
    return table


def upload(driver, page, place, name, table):
    file = {"name": name, "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}
    page.locator("input[type=file]").nth(place).set_input_files(file)
    page.get_by_text(f"Uploaded: {name}").wait_for()
    driver.settle(page)


def choose(driver, page, label, text):
    page.get_by_role("combobox", name=label).fill(text)
    driver.act(page, page.get_by_role("option").first.click)


def test_she_uploads_chooses_leaves_returns_and_takes_her_predictions_away(driver, open_tab, tmp_path):
    known, new = flats(3500, 0), flats(20, 1).drop(columns="rent")
    page = open_tab("your_data")
    upload(driver, page, 0, "flats.csv", known)
    choose(driver, page, "Label", "rent")
    driver.act(page, page.get_by_role("tab", name="Predict a column").click)
    upload(driver, page, 1, "new.csv", new)
    answer, address = page.locator(".st-key-finding").inner_text(), page.url
    assert answer == "To predict rent, the model relies most on area and town."

    for label in ("KNN", "Your data"):
        driver.act(page, page.locator(".st-key-navigation").get_by_role("link", name=label, exact=True).click)
    driver.act(page, page.get_by_role("tab", name="Predict a column").click)
    with page.expect_download() as download:
        page.get_by_role("button", name="Workbook (.xlsx)").click()
    download.value.save_as(tmp_path / "new.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "new.xlsx")["predictions"].values
    saved = pd.DataFrame(rows, columns=header)
    expected = algos.AutoKNNRegressor().fit(known.drop(columns="rent"), known.rent).predict(new)
    np.testing.assert_allclose(saved.prediction, expected)
    assert saved.town.tolist() == new.town.tolist()

    driver.act(page, page.get_by_role("tab", name="Why this prediction?").click)
    last = split_rows(len(known), 0.3, 0).test[-1]  # Too far down to be on the list.
    choose(driver, page, "Row", f"F0-{last}")
    assert f"In your table it is {known.rent[last]:,g}." in page.inner_text("body")
    assert "F0" not in page.url

    colleague = open_tab(address)
    upload(driver, colleague, 0, "flats.csv", known)
    assert colleague.locator(".st-key-finding").inner_text() == answer
