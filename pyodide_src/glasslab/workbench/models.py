"""The models that the workbench compares, and how long each would take."""

from collections.abc import Callable
from typing import NamedTuple

# A model that would take longer than this, over all folds, is skipped.
MOST_SECONDS = 30
MANY_ROWS = 10_000


class Size(NamedTuple):
    rows: int
    width: int
    """The number of columns once each category has its own."""
    classes: int


class Model(NamedTuple):
    name: str
    code: str
    nanoseconds: Callable[[Size], float]
    """A rough cost of five folds in a browser."""
    for_many_rows: str = ""
    """Code that learns as well on a large table, and sooner."""

    def code_for(self, size: Size) -> str:
        return (size.rows >= MANY_ROWS and self.for_many_rows) or self.code


def _little(size: Size) -> float:
    return 100 * size.rows * size.width


def _neighbours(size: Size) -> float:
    return size.rows**2 * (6 + 0.6 * size.width)


def _tree(size: Size) -> float:
    return size.rows * size.width * (2800 + 300 * size.classes)


def _least_squares(size: Size) -> float:
    return 8 * size.rows * size.width * min(size.rows, size.width) + _little(size)


def _logistic(size: Size) -> float:
    return size.rows * size.classes * (10_000 + 500 * size.width)


def _network(size: Size) -> float:
    cost = size.rows * (200_000 + 10_000 * (size.width + size.classes))
    return cost / 2 if size.rows >= MANY_ROWS else cost


MODELS = {
    "classes": [
        Model("Always the commonest", "DummyClassifier()", lambda size: 0),
        Model(
            "Naive Bayes",
            "GaussianNB(var_smoothing=0.1)",
            lambda size: size.classes * _little(size),
        ),
        Model("Logistic regression", "LogisticRegression()", _logistic),
        Model("Decision tree", "DecisionTreeClassifier(max_depth=6)", _tree),
        Model("Nearest neighbours", "KNeighborsClassifier(5)", _neighbours),
        Model(
            "Neural network",
            "MLPClassifier((16,), learning_rate_init=0.02, tol=0.001)",
            _network,
            "MLPClassifier((16,), learning_rate_init=0.02, tol=0.001, batch_size=500, "
            "n_iter_no_change=3)",
        ),
    ],
    "amounts": [
        Model("Always the mean", "DummyRegressor()", lambda size: 0),
        Model("Linear regression", "LinearRegression()", _least_squares),
        Model("Ridge regression", "Ridge(alpha=10)", _least_squares),
        Model("Decision tree", "DecisionTreeRegressor(max_depth=6)", _tree),
        Model("Nearest neighbours", "KNeighborsRegressor(5)", _neighbours),
    ],
}


def reason_to_skip(model: Model, size: Size) -> str | None:
    seconds = model.nanoseconds(size) / 1e9
    if seconds <= MOST_SECONDS:
        return None
    wait = f"{seconds / 60:,.0f} minutes" if seconds > 90 else "a minute"
    return f"it would take about {wait} on {size.rows:,} rows by {size.width:,} columns"
