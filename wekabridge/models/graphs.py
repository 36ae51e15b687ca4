"""Any tree in Graphviz's DOT language."""

from wekabridge.jvm.classifier import WekaModel
from wekabridge.models.filtered_model import FilteredModel
from wekabridge.models.j48 import J48Model
from wekabridge.models.members import Member, NoTreesError, one_member, parts_of
from wekabridge.models.training import Model
from wekabridge.trees.printer import branches

# Graphviz reads escapes such as \N, and entities such as &lt;, inside a quoted label.
_ESCAPES = dict.fromkeys(range(32), "�") | str.maketrans(
    {"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"}
)


def _graph(member: Member, title: str) -> str:
    names: dict[int, str] = {}

    def declared(node: int, parent: int) -> str:
        name = names[node] = f"N{len(names)}"
        if member.children(node):
            return f'{name} [label="{member.attribute(node).name.translate(_ESCAPES)}"]'
        outcome = str(member.outcome(node, parent)).translate(_ESCAPES)
        return f'{name} [label="{outcome}" shape=box style=filled]'

    lines = [f"digraph {title} {{", declared(0, 0)]
    for _, parent, child, condition in branches(member.tree, member.header.attributes, member.spelling):
        label, declaration = condition.strip().translate(_ESCAPES), declared(child, parent)
        lines += [f'{names[parent]}->{names[child]} [label="{label}"]', declaration]
    return "\n".join([*lines, "}\n"])


def dot_text(model: Model, number: int | None = None) -> str:
    """For J48, and for a model that only Weka can read, this is what Weka's `-g` prints."""
    while isinstance(model, FilteredModel):
        model = model.model
    if isinstance(model, WekaModel) and model.classname.endswith(".J48") and number is None:
        return model.graph()
    try:
        learner = parts_of(model).learner
    except NoTreesError:
        return model.graph()
    member = one_member(learner, number)
    return learner.graph() if isinstance(learner, J48Model) else _graph(member, learner.options.learner)
