"""scikit-learn's own checks, on both backends. test_filters.py runs them on the native filters."""

import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

import wekabridge as wb

# Why a row of weight 2 is not two rows. The failures are strict, so real Weka must show each of them too.
WEIGHTS_ARE_NOT_COPIES = {
    "SimpleCart": "Weka deals rows, whatever they weigh, into the pruning folds, and -M counts rows",
    "REPTree": "Weka holds out a third of the rows, whatever they weigh",
    "NBTree": "Weka cross-validates each node over rows, whatever they weigh",
    "RandomTree": "Weka seeds the tree from a row that it draws by number",
    "RandomForest": "Weka draws as many rows into a bag as the data has, whatever they weigh",
}


def forced_by_parity(estimator):
    reason = WEIGHTS_ARE_NOT_COPIES.get(getattr(estimator, "learner", None))
    forms = ("dense", "sparse") if reason else ()
    return {f"check_sample_weight_equivalence_on_{form}_data": reason for form in forms}


def learners(backend):
    kinds = [wb.J48, wb.SimpleCart, wb.NBTree]
    kinds += [wb.REPTree, wb.REPTreeRegressor, wb.RandomTree, wb.RandomTreeRegressor]
    forests = [wb.RandomForest, wb.RandomForestRegressor]
    return [kind(backend=backend) for kind in kinds] + [f(n_estimators=3, backend=backend) for f in forests]


@parametrize_with_checks(
    [
        *learners("native"),
        wb.FilteredClassifier(wb.PrincipalComponents(variance=1), wb.RandomTreeRegressor()),
    ],
    expected_failed_checks=forced_by_parity,
    xfail_strict=True,
)
def test_the_native_backend_passes(estimator, check):
    check(estimator)


@pytest.mark.weka("SimpleCart", "NBTree")
@parametrize_with_checks(
    [
        *learners("weka"),
        wb.WekaClassifier(),
        wb.PrincipalComponents(backend="weka"),
        wb.FilteredClassifier(wb.PrincipalComponents(backend="weka"), wb.J48(backend="weka")),
    ],
    expected_failed_checks=forced_by_parity,
    xfail_strict=True,
)
def test_the_weka_backend_passes(estimator, check):
    check(estimator)
