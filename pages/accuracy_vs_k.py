import streamlit as st

from algos import InputError
from algos.neighbors.holdout import hold_out
from algos.neighbors.scores import scores_by_k
from algos.validation import choose_k, cross_validate
from data.sets.registry import TYPED
from ui.frame.page import page
from ui.results import knn, validation
from ui.views.accuracy_vs_k import curve, tabs
from ui.views.knn.notes import show_notes
from ui.views.knn.scoring import show_test
from ui.views.scripts import lessons as scripts
from ui.widgets import code, controls, picker, settings, show

NEEDS = picker.Needs(picker.WITH_TARGET, tasks=("classes", "regression"), rows=5, typed=True)
METHODS = {"folds": "Folds", "loo": "Leave one out"}
TABS = {
    "test": "Tested once",
    "working": "The working",
    "regions": "Too small, too large",
    "luck": "One split is luck",
    "code": "Code",
}

with page(
    "Choosing k", "Try every k on training rows that it has not seen, and test only the winner."
) as frame:
    top, panel, stage = frame.split()
    with panel:
        name, data = picker.pick(frame, NEEDS)
        # On all four features iris is too easy for k to matter.
        columns = settings.features(data, "0_1" if name == "iris" else "all")
        metric = settings.distance()
        weights, scaling = settings.weights_and_scaling(data)
        with st.expander("More"):
            test_share, seed = (0.0, settings.seed("folds")) if name == TYPED else settings.split()
            method = controls.switch("Cross-validation", "cv", METHODS, "loo" if name == TYPED else "folds")
            with controls.row():
                hint = "The parts that the training rows are cut into."
                folds = controls.whole("Folds", "folds", 5, 2, 10, help=hint) if method == "folds" else None
                hint = "Every k up to this is tried."
                largest = controls.whole(
                    "Largest k", "kmax", 50, 5, validation.VERY_LARGE_K, step=5, help=hint
                )
            picker.about(name, data)
    if not data.target_name:
        raise InputError("To choose k, the points need labels. Give each one a label, as in 2, 10, A.")

    model = knn.Model(data, columns, scaling, metric, weights, test_share, seed)
    study = validation.study(model, folds, largest)
    with top:
        k = settings.neighbors(5, study.limits.largest_k, "row", " to train on in a fold", most=largest)
    with panel:
        st.caption(curve.method(model, study, folds))
        show_notes(model)

    with stage:
        picture, numbers = show.picture_and_numbers()
        with picture:
            curve.show_curve(model, study, k)
        with numbers:
            curve.show_numbers(model, study, k)
        show.finding(curve.finding(model, study, k))

    frame.offer_script(lambda: scripts.show(name, data, scripts.choosing_k(name, model, study)))
    tab, container = controls.tabs({key: TABS[key] for key in TABS if test_share or key != "test"})
    with container:
        if tab == "test":
            show_test(model, study.choice.recommended)
        elif tab == "working":
            tabs.show_working(model, study, k)
        elif tab == "regions":
            tabs.show_regions(model, study)
        elif tab == "luck":
            tabs.show_lottery(model, study)
        else:
            code.show_source(cross_validate, choose_k, hold_out, scores_by_k)
