"""Files through one format's module, or through Weka's saver."""

from wekabridge.formats.inference.choices import Choices
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for


def ask_weka(question, *arguments):
    return worker_for(main_weka()).call(f"tests.support.in_weka.formats:{question}", *arguments)


def write_file(module, data, path):
    """Write whatever the format can hold."""
    *names, rows = module.pair(path) if hasattr(module, "pair") else [path]
    for name in names:
        with name.open("wb") as stream:
            module.write_names(data, stream)
    with rows.open("wb") as stream:
        module.write(data, stream)
    return path


def read_file(module, path):
    if hasattr(module, "read_table"):
        return module.read_table(path.read_bytes(), str(path), Choices())
    return module.read(path.read_bytes(), str(path), None)
