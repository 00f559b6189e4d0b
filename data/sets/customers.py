"""A synthetic table of a shop's customers, with the text, dates and gaps of a real one."""

import numpy as np
import pandas as pd

NAME, TITLE, FILE_NAME = "customers", "Customers (synthetic)", "synthetic customers.csv"
ROWS, UNDECIDED = 1200, 30
# Three kinds of customer: typical age, orders a year and basket, and the shares of each plan.
KINDS = np.array([[25, 30, 18], [43, 14, 110], [66, 4, 40]])
PLANS = ("basic", "family", "premium")
PLAN_SHARES = np.array([[0.8, 0.05, 0.15], [0.1, 0.7, 0.2], [0.55, 0.05, 0.4]])


def content() -> bytes:
    """The same CSV file every time. Its last rows have no label yet, so there is something to predict."""
    rng = np.random.default_rng(0)
    table = _customers(rng)
    table["cancelled"] = np.where(_risk(table) + rng.logistic(size=ROWS) > 0, "yes", "no")
    table.loc[ROWS - UNDECIDED :, "cancelled"] = None
    for name, share in (("age", 0.06), ("region", 0.04), ("basket (€)", 0.03)):
        table[name] = table[name].mask(rng.random(ROWS) < share)
    return table.to_csv(index=False, float_format="%g").encode()


def _customers(rng: np.random.Generator) -> pd.DataFrame:
    kinds = rng.choice(len(KINDS), ROWS, p=[0.4, 0.35, 0.25])
    age, orders, basket = KINDS[kinds].T
    columns = {
        "customer ID": [f"C-{number:04}" for number in range(1, ROWS + 1)],
        "joined": np.datetime64("2021-01-01") + rng.integers(4 * 365, size=ROWS),
        "region": rng.choice(["north", "east", "south", "west"], ROWS),
        "plan": [rng.choice(PLANS, p=PLAN_SHARES[kind]) for kind in kinds],
        "age": rng.normal(age, 4, ROWS).clip(18).round(),
        "orders a year": rng.lognormal(np.log(orders), 0.2, ROWS).round(),
        "basket (€)": rng.lognormal(np.log(basket), 0.2, ROWS).round(2),
        "late deliveries": rng.poisson(1.6, ROWS),
        "direct debit": rng.choice(["yes", "no"], ROWS, p=[0.6, 0.4]),
    }
    return pd.DataFrame(columns)


def _risk(table: pd.DataFrame) -> pd.Series:
    """The log odds of cancelling. The region plays no part."""
    return (
        -7.0
        + 1.5 * table["late deliveries"]
        + 2.5 * (table["direct debit"] == "no")
        + 2.0 * (table["plan"] == "basic")
        + 2.0 * (table["joined"] > "2024-01-01")
    )
