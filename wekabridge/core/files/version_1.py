"""The document of a .wbm file of version 1, as one of version 2.

Version 1 held one of six tree learners behind a list of filters, with its parts at the top level.
"""

from typing import Any

from wekabridge.core.files.weka_file import DEEPEST_MODEL
from wekabridge.damage import require
from wekabridge.data.frames.tables import default_names

Entry = dict[str, Any]


def upgrade_document(document: Entry) -> Entry:
    require(len(document["filters"]) <= DEEPEST_MODEL, f"it has more than {DEEPEST_MODEL} filters")
    headers: list[Entry] = []

    def number_of(header: Entry | None) -> int | None:
        if header is None:
            return None
        headers.append(header | {"origin": {"column_names": "text"}})
        return len(headers) - 1

    model: Entry = _learner(document) | {"header": number_of(document["header"])}
    for entry in reversed(document["filters"]):
        own = entry["fields"]
        filter = own | {"type": entry["filter"], "header": number_of(own["header"])}
        filter["declared_header"] = number_of(own.get("output_header"))
        options = {"filter": own["scheme"], "classifier": model["scheme"]}
        model = {
            "type": "FilteredClassifier",
            "scheme": {"name": "FilteredClassifier", "options": options},
            "header": filter["header"],
            "filter": filter,
            "model": model,
            "filter_spec": own["scheme"],
            "model_spec": entry["inner_scheme"],
        }
    if not document["named"]:
        outermost = headers[model["header"]]
        names = [attribute["name"] for attribute in outermost["attributes"][:-1]]
        outermost["origin"] = {"column_names": "none" if names == default_names(len(names)) else "numbers"}
    return {"labels": document["labels"], "classes": None, "headers": headers, "model": model}


def _learner(document: Entry) -> Entry:
    name = document["learner"]
    model = document | {"type": f"{name}/3.6" if document["as_weka_3_6"] else name, "tree": document["trees"]}
    model["scheme"] = {"name": name, "options": document["options"]}
    model["member_spec"] = document.get("member_scheme")
    if figures := document.get("out_of_bag"):
        header = document["header"]
        model["out_of_bag"] = figures | {"labels": header["attributes"][header["class_index"]]["values"]}
    return model
