"""Rules that hold for the package as a whole."""

import ast
import graphlib
import importlib
import json
import re
import shlex
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest

import wekabridge as wb
from wekabridge.cli.main import main
from wekabridge.core import registry

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "wekabridge"
# Lowest first. The two families of schemes share a layer, since each uses the other.
LAYERS = [
    ["compiled"],
    ["javalike"],
    ["data"],
    ["formats"],
    ["metrics"],
    ["jvm"],
    ["core"],
    ["estimators"],
    ["filters", "learners"],
]
LAYERS += [["exporting"], ["evaluation"], ["warm_up"], ["comparison"], ["papers"], ["report"], ["cli"]]
PAGES_WITH_EXAMPLES = ["learners", "compare", "convert", "experiments", "predict", "scikit-learn"]
PAGES_WITH_EXAMPLES += ["filters", "data", "evaluation", "real-weka", "projections", "selection", "tutorial"]
PAGES_WITH_EXAMPLES += ["platforms"]


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


TREES = {module_of(path): ast.parse(path.read_text()) for path in PACKAGE.rglob("*.py")}


def imports_of(module):
    """Every import counts: one inside a function too, and one that is only for the type checker."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.ImportFrom):
            inside = [f"{node.module}.{alias.name}" for alias in node.names]
            yield from (name if name in TREES else node.module for name in inside)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def layer_of(module):
    return next((number for number, names in enumerate(LAYERS) if [*module.split("."), ""][1] in names), None)


def test_a_layer_imports_only_from_lower_ones():
    folders = {path.name for path in PACKAGE.iterdir() if (path / "__init__.py").exists()}
    assert folders == {name for names in LAYERS for name in names}
    for module in (module for module in TREES if layer_of(module) is not None):
        ours = (name for name in imports_of(module) if name in TREES)
        assert not [name for name in ours if (layer_of(name) or 0) > layer_of(module)], module


def test_only_the_worker_imports_java():
    assert not [module for module in TREES if "jpype" in imports_of(module) and ".worker." not in module]


def test_there_is_no_import_cycle():
    graphlib.TopologicalSorter({module: set(imports_of(module)) for module in TREES}).prepare()


def test_no_code_outside_a_schemes_folder_imports_it_but_those_that_use_it():
    folders = {f"wekabridge.{entry.folder}" for entry in registry.ENTRIES}
    users = {
        ".".join(module.split(".")[1:3])
        for module in TREES
        for name in imports_of(module)
        if any(name.startswith(f"{folder}.") for folder in folders)
        and not module.startswith(("wekabridge.learners.", "wekabridge.filters."))
    }
    assert users == {"papers.rmpod", "evaluation.selection"}  # a study of one version's NBTree, and `select`


@pytest.mark.parametrize("name", wb.__all__)
def test_every_public_name_can_be_called(name):
    assert callable(getattr(wb, name))


@pytest.mark.weka
@pytest.mark.parametrize("page", ["README.md", *(f"docs/{name}.md" for name in PAGES_WITH_EXAMPLES)])
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})


@pytest.mark.weka
def test_the_page_on_deploying_runs_from_top_to_bottom(tmp_path, monkeypatch, hide_java):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {}
    for language, block in re.findall(
        r"```(\w*)\n(.*?)```", (ROOT / "docs/deploy.md").read_text(), re.DOTALL
    ):
        if language == "python":
            importlib.invalidate_caches()
            exec(block, names)
        elif language == "toml":
            Path("proof.weka.toml").write_text(block)
            hide_java()
        else:
            assert not any(main(shlex.split(command)[1:]) for command in block.splitlines())
    assert subprocess.run([sys.executable, "-m", "pytest", "-q"], capture_output=True).returncode == 0
    body = json.dumps(names["row"]).encode()
    (answer,) = names["application"]({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": len(body)}, print)
    assert json.loads(answer) == names["found"]


@pytest.mark.weka
def test_the_tutorials_commands_run_and_print_its_tables(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/tutorial.md").read_text()
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0], {})
    commands = re.findall(r"^wekabridge (.*)", page, re.MULTILINE)
    assert [main(shlex.split(command)) for command in commands] == [0] * 6
    assert re.findall(r"```text\n(.*?)```", page, re.DOTALL)[0] in capsys.readouterr().out
