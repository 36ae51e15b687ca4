"""Rules that hold for the package as a whole."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

import wekabridge as wb
from wekabridge.models.learners import LEARNERS

ROOT = Path(__file__).parent.parent
LAYERS = ["javalike", "data", "formats", "trees", "filters", "jvm", "metrics", "models"]
LAYERS += ["evaluation", "estimators", "compare", "papers", "report", "cli"]
PAGES_WITH_EXAMPLES = ["learners", "compare", "convert", "experiments", "predict", "scikit-learn"]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_lower_ones_and_only_the_worker_imports_java(layer):
    higher = tuple(f"wekabridge.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    for path in (ROOT / "wekabridge" / layer).rglob("*.py"):
        forbidden = higher if path.parent.name == "worker" else (*higher, "jpype")
        assert not [name for name in imports_of(path) if name.startswith(forbidden)], path


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "wekabridge").rglob("*.py")}
    assert set(listed) == found | {"wekabridge.arff_data"}


@pytest.mark.parametrize("name", wb.__all__)
def test_every_public_name_can_be_called(name):
    assert callable(getattr(wb, name))


@pytest.mark.parametrize("learner", LEARNERS)
def test_the_manual_lists_every_option_as_it_is_declared(learner):
    manual = (ROOT / "docs/learners.md").read_text()
    for name, option in LEARNERS[learner].options_type.declared():
        assert f"| `{name}` | `{option.flag}` | `{option.default}` | {option.help} |" in manual


@pytest.mark.weka
@pytest.mark.parametrize("page", ["README.md", *(f"docs/{name}.md" for name in PAGES_WITH_EXAMPLES)])
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})
