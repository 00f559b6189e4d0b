"""How a chart tells the page where it was clicked, or where a drag ended."""

import altair as alt

from ui.charts.spec import INK


def with_pick(layers: list[alt.Chart], fields: list[str]) -> list[alt.Chart]:
    """Layers that report the `fields` of a clicked mark, with a time, so that a second click on it counts."""
    press = alt.selection_point("press", fields=fields, on="pointerdown", toggle=False, clear=False)
    pick = alt.selection_point("pick", fields=[*fields, "time"], toggle=False, clear=False)
    first, *others = (layer.transform_calculate(time="press && now()") for layer in layers)
    return [first.add_params(press, pick), *others]


def pointer_layers(shape: str, size: int) -> list[alt.Chart]:
    """A marker that follows the pointer, under an invisible sheet whose datum is the pointer's place."""
    # An unseen brush does the following: Vega-Lite keeps its ends, in pixels, in `drag_x` and `drag_y`.
    drag = alt.selection_interval(
        "drag",
        encodings=["x", "y"],
        on="[view:pointerdown, window:pointerup] > window:pointermove",
        clear="window:pointerup[event.pointerType != 'touch'], window:touchend",
        mark=alt.BrushConfig(fillOpacity=0, strokeOpacity=0),
        translate=False,
        zoom=False,
    )
    pointer = alt.Chart(alt.sequence(0, 1)).transform_calculate(
        across="drag_x[0] ? invert('x', drag_x[1]) : null",
        up="drag_x[0] ? invert('y', drag_y[1]) : null",
        time="drag_x[0] ? now() : null",  # A second click on the same spot counts as a change.
    )
    # A canvas learns of a tap from touchend alone.
    release = "pointerup, touchend, pointerout[event.buttons]"
    pick = alt.selection_point("pick", fields=["across", "up", "time"], on=release, toggle=False, clear=False)
    shown = alt.ExprRef("drag_x[0] ? 1 : 0")
    marker = pointer.mark_point(clip=True, shape=shape, size=size, color=INK, opacity=shown)
    sheet = pointer.mark_rect(opacity=0, cursor="crosshair").encode(
        alt.XValue(0), alt.X2Value("width"), alt.YValue(0), alt.Y2Value("height")
    )
    return [marker.encode(alt.X("across:Q"), alt.Y("up:Q")).add_params(drag), sheet.add_params(pick)]
