import pytest

from data.export.working import to_latex, to_markdown
from ui.text import bold


def test_markdown_keeps_a_cell_in_its_column():
    text = to_markdown(["The **vote**.", [["Name", "Sum"], ["*a*", "|1| + 2"]]])
    assert text == "The **vote**.\n\n| Name | Sum |\n| --- | --- |\n| \\*a\\* | \\|1\\| + 2 |\n"


@pytest.mark.parametrize(
    ("cell", "latex"),
    [
        ("√((3 − (−1))² + (2 − 0)²) = √(16 + 4)", r"$\sqrt{(3 - (-1))^2 + (2 - 0)^2} = \sqrt{16 + 4}$"),
        ("(|3 − 0|^2.5 + |1 − 0|^2.5)^(1/2.5)", "$(|3 - 0|^{2.5} + |1 - 0|^{2.5})^{1/2.5}$"),
        ("max(|1 − 2|, 0)", r"$\max(|1 - 2|, 0)$"),
        ("1 − 13 / (√14 × √15)", r"$1 - 13 / (\sqrt{14} \times  \sqrt{15})$"),
        ("31,600.07", "$31{,}600.07$"),
        ("50% & \\input{x}_$", r"50\% \& \textbackslash{}input\{x\}\_\$"),
    ],
)
def test_latex_sets_formulas_as_maths_and_keeps_text_as_text(cell, latex):
    assert to_latex([[["a"], [cell]]]).splitlines() == [
        r"\begin{tabular}{l}",
        r"a \\",
        r"\hline",
        rf"{latex} \\",
        r"\end{tabular}",
    ]


def test_a_sentence_in_latex():
    assert to_latex([f"It is {bold('a_*b')}, at −1."]) == "It is \\textbf{a\\_{*}b}, at $-$1.\n"
