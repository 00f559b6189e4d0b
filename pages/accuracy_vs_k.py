import streamlit as st

from ui.frame.page import page
from ui.results import knn, validation
from ui.views.accuracy_vs_k import choosing_neighbors
from ui.views.knn import scripts
from ui.views.knn.regions import score_name, score_text
from ui.views.knn.scoring import show_test
from ui.widgets import controls, picker, settings, show

NEEDS = picker.Needs(picker.WITH_TARGET, tasks=("classes", "regression"), rows=5)
TABS = {"test": "Tested once", "regions": "Too small, too large", "luck": "One split is luck"}

with page(
    "Choosing k", "Try every k on training rows that it has not seen, and test only the winner."
) as frame:
    top, panel, stage = frame.split()
    with panel:
        name, data = picker.pick(frame, NEEDS)
        # On all four features iris is too easy for k to matter.
        columns = settings.features(data, "0_1" if name == "iris" else "all")
        p = settings.distance()
        weights, scaling = settings.weights_and_scaling(data)
        with st.expander("More"):
            test_share, seed = settings.split()
            with controls.row():
                folds = controls.whole(
                    "Folds", "folds", 5, 2, 10, help="The parts that the training rows are cut into."
                )
                largest = validation.VERY_LARGE_K
                largest = controls.whole(
                    "Largest k", "kmax", 50, 5, largest, step=5, help="Every k up to this is tried."
                )
            picker.about(name, data)

    model = knn.Model(data, columns, scaling, p, weights, test_share, seed)
    with stage:
        study = validation.study(model, folds, largest)
    with top:
        k = settings.neighbors(5, study.limits.largest_k, "row", " to train on in a fold", most=largest)
    with panel:
        st.caption(choosing_neighbors.method(model, study, folds))
        settings.name_constant(model.features, knn.holdout(model).scaler)

    with stage:
        picture, numbers = show.picture_and_numbers()
        with picture:
            choosing_neighbors.show_curve(model, study, k)
        with numbers:
            st.metric(
                "Recommended k",
                study.choice.recommended,
                help="The largest k within one standard error of the best.",
            )
            st.metric(
                f"Cross-validated, k = {k}",
                score_text(model, study.curve.mean[k - 1]),
                help=f"The mean {score_name(model)} over the folds. "
                f"Its standard error is {score_text(model, study.curve.standard_error[k - 1])}.",
            )
            st.metric(
                f"Training rows, k = {k}",
                score_text(model, study.training[k - 1]),
                help="Each row counts itself among its neighbours, so this flatters a small k.",
            )
        show.finding(choosing_neighbors.finding(model, study, k))

    frame.offer_script(lambda: scripts.show(name, data, scripts.choosing_k(name, model, study)))
    tab, container = controls.tabs(TABS)
    with container:
        if tab == "test":
            show_test(model, study.choice.recommended)
        elif tab == "regions":
            choosing_neighbors.show_regions(model, study)
        else:
            choosing_neighbors.show_lottery(model, study)
