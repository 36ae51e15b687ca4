import pytest

from wekabridge.cli.main import main
from wekabridge.compare import candidates


@pytest.fixture
def plant(monkeypatch):
    """Has a function change every native model that is compared. It gets one of the trees, and the model."""
    train = candidates.train

    def install(fault):
        def train_with_fault(scheme, data, backend="native", **options):
            model = train(scheme, data, backend, **options)
            fault(model.forest.trees[2] if hasattr(model, "forest") else model.tree, model)
            return model

        monkeypatch.setattr(candidates, "train", train_with_fault)

    return install


@pytest.fixture
def compare(capsys, tmp_path, monkeypatch):
    """Runs the command in an empty folder, and returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def run(*words):
        status = main(["compare", *map(str, words)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def hide_java(tmp_path, monkeypatch):
    return lambda: monkeypatch.setenv("WEKABRIDGE_JAVA_HOME", str(tmp_path))
