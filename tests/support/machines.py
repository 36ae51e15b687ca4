"""Made-up machines for the tests of finding and fetching Weka. Their jars have names in them, but no code."""

import io
import zipfile

TREES = ("SimpleCart", "NBTree")


def archive(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return buffer.getvalue()


def jar(*trees, version=None):
    """A package that holds the trees, or with a version a whole Weka that does."""
    files = {f"weka/classifiers/trees/{tree}.class": "" for tree in trees}
    if version:
        files |= {"weka/core/Instances.class": "", "weka/core/version.txt": version.replace(".", "-")}
    return archive(files)


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path
