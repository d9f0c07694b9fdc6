"""Trees, neighbours and clustering beside scikit-learn and SciPy."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist
from sklearn import cluster, neighbors, tree
from sklearn.metrics import adjusted_rand_score

import glassml as ml
from glasslab import datasets

LINKAGES = ["ward", "complete", "average", "single"]
HOMES = datasets.homes()["east", "north"]
TUMOURS = np.asarray(datasets.tumours().without("diagnosis"))
DIAGNOSIS = datasets.tumours()["diagnosis"]
RANDOM = np.random.default_rng(0).normal(size=(400, 3)).astype(np.float32).astype(float)
REAL_AND_RANDOM = pytest.mark.parametrize("X", [HOMES, TUMOURS, RANDOM], ids=lambda X: str(X.shape))

tied_points = arrays(
    float, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=14), elements=st.integers(0, 3)
)
seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


@REAL_AND_RANDOM
@pytest.mark.parametrize("tol", [0, 1e-3])
def test_kmeans_from_the_same_start(X, tol):
    ours, theirs = (lib.KMeans(5, init=X[::80][:5], tol=tol).fit(X) for lib in (ml, cluster))
    assert np.array_equal(ours.labels_, theirs.labels_)
    np.testing.assert_allclose(ours.cluster_centers_, theirs.cluster_centers_)
    assert ours.inertia_ == pytest.approx(theirs.inertia_)


@REAL_AND_RANDOM
@pytest.mark.parametrize("init", ["random", "k-means++"])
def test_kmeans_restarts_do_as_well(X, init):
    ours, theirs = (
        lib.KMeans(4, init=init, n_init=20, random_state=0).fit(X).inertia_ for lib in (ml, cluster)
    )
    assert ours <= theirs * 1.005


@REAL_AND_RANDOM
@pytest.mark.parametrize("linkage", LINKAGES)
def test_merges_and_cuts(X, linkage):
    ours = ml.AgglomerativeClustering(6, linkage=linkage).fit(X)
    if X is HOMES:  # Equal distances abound, so only the top of the dendrogram is settled.
        np.testing.assert_allclose(ours.distances_[-30:], hierarchy.linkage(X, linkage)[-30:, 2])
    else:
        np.testing.assert_allclose(ours.merges_, hierarchy.linkage(X, linkage))
    assert hierarchy.is_valid_linkage(ours.merges_)
    height = ours.distances_[-12:-10].mean()
    theirs = cluster.AgglomerativeClustering(None, linkage=linkage, distance_threshold=height)
    assert adjusted_rand_score(ours.cut(distance_threshold=height), theirs.fit_predict(X)) == 1


@seeded
@given(tied_points, st.sampled_from(LINKAGES))
def test_even_with_ties_each_merge_joins_a_closest_pair(X, linkage):
    def apart(a, b):
        if linkage == "ward":
            weight = 2 * len(a) * len(b) / (len(a) + len(b))
            return weight**0.5 * np.linalg.norm(X[a].mean(axis=0) - X[b].mean(axis=0))
        return {"single": np.min, "complete": np.max, "average": np.mean}[linkage](
            cdist(X[a], X[b])
        )

    live = {i: [i] for i in range(len(X))}
    merges = ml.AgglomerativeClustering(linkage=linkage).fit(X).merges_
    for new, (a, b, height, _) in enumerate(merges, start=len(X)):
        closest = min(apart(live[i], live[j]) for i in live for j in live if i < j)
        assert [apart(live[a], live[b]), closest] == pytest.approx([height, height])
        live[new] = live.pop(a) + live.pop(b)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_neighbours(metric, weights):
    X = ml.StandardScaler().fit_transform(TUMOURS)
    X += np.random.default_rng(0).normal(size=X.shape) * 1e-6  # scikit-learn has no rule for ties.
    for name, y, method in [
        ("KNeighborsClassifier", DIAGNOSIS, "predict_proba"),
        ("KNeighborsRegressor", TUMOURS[:, 0], "predict"),
    ]:
        ours, theirs = (
            getattr(lib, name)(7, metric=metric, weights=weights).fit(X[:400], y[:400])
            for lib in (ml, neighbors)
        )
        np.testing.assert_allclose(ours.kneighbors(X[400:]), theirs.kneighbors(X[400:]))
        np.testing.assert_allclose(getattr(ours, method)(X[400:]), getattr(theirs, method)(X[400:]))


LIMITS = [
    {"max_depth": 3},
    {"min_samples_leaf": 25},
    {"min_samples_split": 90},
    {"max_leaf_nodes": 7},
]


@pytest.mark.parametrize("limits", LIMITS, ids=str)
@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
def test_limited_trees(criterion, limits):
    amounts = RANDOM[:, 0] * RANDOM[:, 1] + np.random.default_rng(1).normal(size=len(RANDOM)) / 3
    name, y = "DecisionTreeRegressor", amounts
    if criterion != "squared_error":
        name, y = "DecisionTreeClassifier", np.digitize(amounts, [-0.3, 0.3])
    ours, theirs = (
        getattr(lib, name)(criterion=criterion, random_state=0, **limits).fit(RANDOM, y)
        for lib in (ml, tree)
    )
    np.testing.assert_allclose(ours.predict(RANDOM), theirs.predict(RANDOM))
    assert (ours.get_depth(), ours.get_n_leaves()) == (theirs.get_depth(), theirs.get_n_leaves())
    # Where two features divide the rows alike, scikit-learn's seed picks one.
    refitted = (theirs.set_params(random_state=seed).fit(RANDOM, y) for seed in range(12))
    assert any(np.allclose(ours.feature_importances_, t.feature_importances_) for t in refitted)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("name", ["tumours", "digits"])
def test_every_split_of_a_full_tree_gains_as_much_as_scikit_learns(name, criterion):
    X, y = (TUMOURS, DIAGNOSIS) if name == "tumours" else datasets.digits()[::2]
    waiting = [(ml.DecisionTreeClassifier(criterion=criterion).fit(X, y).tree_, X, y)]
    while waiting:
        node, X, y = waiting.pop()
        if node.left is None:
            assert len(set(y)) == 1
            continue
        stump = tree.DecisionTreeClassifier(criterion=criterion, max_depth=1).fit(X, y).tree_
        gain = stump.impurity * stump.n_node_samples @ [1, -1, -1] / len(X)
        assert node.gain == pytest.approx(gain)
        left = X[:, node.feature] <= node.threshold
        waiting += [(node.left, X[left], y[left]), (node.right, X[~left], y[~left])]


def test_a_data_frames_row_and_repeated_names():
    frame = pd.DataFrame({"a": [0, 1], "b": [1, 0]})
    model = ml.DecisionTreeClassifier().fit(frame, [0, 1])
    assert model.path(frame[["b", "a"]].iloc[0])[-1] is model.tree_.left
    with pytest.raises(ValueError, match="more than one column called 'a'"):
        model.fit(frame[["a", "b", "a"]], [0, 1])
