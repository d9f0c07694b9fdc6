"""Writes the code that compares models on a target, looks at their mistakes, and predicts."""

from glasslab.workbench.models import MODELS, reason_to_skip
from glasslab.workbench.study import Study
from glasslab.workbench.writing import Step, literal, program

LOOP = """
folds = list({folds}(5, shuffle=True, random_state=0).split(X, y))
guesses, scores = {{}}, {{}}
for name, model in models.items():
    pipeline = make_pipeline(prepare, model)
    guess = guesses[name] = cross_val_predict(pipeline, X, y, cv=progress(folds, name))
    each = scores[name] = [{metric}(y[test], guess[test]) for _, test in folds]
    print(f"{{name:21}} {{np.mean(each):{mean}}} ± {{np.std(each):{spread}}}")
"""

FIGURE = """
best = {pick}(scores, key=lambda name: np.mean(scores[name]))
names = np.repeat(list(scores), len(folds))
plot.scatter(np.ravel(list(scores.values())), labels=names, classes=list(scores)[::-1],
             {axis}, legend=False)
"""

COMPARING = {
    "classes": (
        "Accuracy is the share of rows put in the right class.",
        LOOP.format(folds="StratifiedKFold", metric="accuracy_score", mean="6.1%", spread=".1%"),
        FIGURE.format(pick="max", axis='xlabel="Accuracy in each fold", xpercent=True'),
    ),
    "amounts": (
        "The score is the typical miss (root mean squared error), so lower is better.",
        LOOP.format(folds="KFold", metric="root_mean_squared_error", mean="8.5g", spread=".3g"),
        FIGURE.format(pick="min", axis='xlabel=f"Typical miss in {target}, in each fold"'),
    ),
}

MISTAKES = {
    "classes": "plot.confusion(y, guesses[picked])",
    "amounts": """
shown = slice(None, None, len(y) // 3000 + 1)  # About 3,000 dots at most.
actual, guess = y[shown], guesses[picked][shown]
dots = plot.scatter(guess, actual - guess, xlabel=f"Predicted {target}",
                    ylabel="Residual: actual minus predicted")
dots + plot.rule(y=0)
""",
}

PREDICTING = """
model = make_pipeline(prepare, models[picked]).fit(X, y)
answer = f"predicted {target}"
new[answer] = model.predict(new)
download(new, "predictions.csv")
new.only(answer, *numbers, *categories)
"""


def steps(study: Study, new_rows: tuple[str, str]) -> list[Step]:
    score, loop, figure = COMPARING[study.kind]
    comparing = (
        "Each model trains on four fifths of the rows and is tested on the rest, five times over. "
        f"{score} The first model only guesses, and the others have to beat it. "
        "A lead smaller than the spread (±) may be luck."
    )
    pick = 'picked = choice("Model", list(models), start=best)'
    about_new, new = new_rows
    return [
        Step("compare", "Compare models", comparing, program(_models(study), loop, figure)),
        Step(
            "mistakes",
            "See the mistakes",
            "Each row was predicted by a model that had not trained on it.",
            program(pick, MISTAKES[study.kind]),
        ),
        Step(
            "predict",
            "Predict for new rows",
            f"The model picked above trains on all the rows in use. {about_new}",
            program(new, PREDICTING),
        ),
    ]


def _models(study: Study) -> str:
    lines, skipped = ["models = {"], []
    for model in MODELS[study.kind]:
        reason = reason_to_skip(model, study.size)
        lines.append(
            f"    {'# ' if reason else ''}{literal(model.name)}: {model.code_for(study.size)},"
        )
        if reason:
            skipped.append(f"print({literal(f'{model.name} is skipped: {reason}.')})")
    return "\n".join([*lines, "}", *skipped])
