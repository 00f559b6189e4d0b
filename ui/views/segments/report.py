"""The report on the clusters: the page's charts and sentences, to be sent or printed."""

from collections.abc import Iterator, Sequence

from data.export.report import document, figure, heading, paragraph, table
from ui.charts.figure import Entry, svg
from ui.charts.segments import HEAT_LEGEND
from ui.charts.spec import Spec
from ui.results import segments
from ui.views.segments import answer, description, method
from ui.views.segments.crossing import cross, cross_table
from ui.views.segments.description import Description
from ui.views.segments.scatter import scatter
from ui.widgets import show


def write_report(found: Description) -> bytes:
    parts = [*_opening(found), *_profiles(found), *_evidence(found), heading("Method")]
    parts += [paragraph(words, f"{topic}.") for topic, words in method.method(found).items()]
    return document(f"Clusters in {found.data.name}", parts)


def _opening(found: Description) -> Iterator[str]:
    grouping = found.grouping
    lead, rest = answer.verdict(segments.answer(grouping))
    spec, notes = scatter(grouping, found.k, found.start)
    yield paragraph(rest, lead)
    yield _figure(spec, f"The clusters at K = {found.k}", _legend(found), notes)
    yield table(description.profile_table(found))


def _profiles(found: Description) -> Iterator[str]:
    yield heading("Profiles")
    yield paragraph(method.heat_words(found))
    yield _figure(description.heat_chart(found), description.HEAT_TITLE, HEAT_LEGEND)
    yield from (heading("The most typical rows"), table(description.typical_table(found)))
    if words := method.outlier_words(found, listed=True):
        yield from (heading("Far outliers"), paragraph(words), table(description.outlier_table(found)))
    if crossing := cross(found):
        yield from (
            heading("Against the label"),
            paragraph(crossing.words),
            table(cross_table(found, crossing)),
        )


def _evidence(found: Description) -> Iterator[str]:
    if valleys := segments.evidence(found.grouping, found.k, found.start):
        yield heading("Are the clusters separate groups?")
        yield paragraph(answer.valley_words(valleys))
        yield _figure(answer.valley_chart(valleys, found.names), answer.VALLEYS_TITLE, _legend(found))


def _legend(found: Description) -> list[Entry]:
    return [show.entry_of(name) for name in found.names]


def _figure(spec: Spec, title: str, legend: Sequence[Entry], notes: Sequence[str] = ()) -> str:
    return figure(svg(spec, title, legend, notes), title)
