"""The option strings that Weka prints for a classifier or a filter in its file."""

from wekabridge.javalike.numbers import double_text
from wekabridge.models.files.java.objects import Object
from wekabridge.models.files.weka.headers import items_of
from wekabridge.models.files.weka.options import options_of
from wekabridge.models.filtered_scheme import WEKA_CLASS
from wekabridge.models.words import joined

_DISCRETIZE_SWITCHES = {
    "-D": "m_MakeBinary",
    "-Y": "m_UseBinNumbers",
    "-E": "m_UseBetterEncoding",
    "-K": "m_UseKononenko",
    "-F": "m_UseEqualFrequency",
    "-O": "m_FindNumBins",
}


def _switches(owner: Object, fields: dict[str, str]) -> list[str]:
    return [flag for flag, field in fields.items() if owner.get(field)]


def _common_flags(owner: Object, old: bool) -> list[str]:
    """Those that every classifier or filter has, which Weka lists last."""
    if old:
        return _switches(owner, {"-D": "m_Debug"})
    flags = _switches(
        owner, {"-output-debug-info": "m_Debug", "-do-not-check-capabilities": "m_DoNotCheckCapabilities"}
    )
    for flag, field, default in (
        ("-num-decimal-places", "m_numDecimalPlaces", 2),
        ("-batch-size", "m_BatchSize", "100"),
    ):
        if owner.get(field, default) != default:
            flags += [flag, str(owner[field])]
    return flags


def _without(flags: list[str], *dropped: str) -> list[str]:
    """Each of `dropped` takes a value."""
    return [
        word for before, word in zip(["", *flags], flags, strict=False) if not {before, word} & {*dropped}
    ]


def _classifier_flags(model: Object, old: bool) -> list[str]:
    if model.classname == WEKA_CLASS:
        inner = model["m_Classifier"]
        flags = ["-F", filter_text(model["m_Filter"], old)] + ([] if old else ["-S", str(model["m_Seed"])])
        flags += ["-W", inner.classname, *_common_flags(model, old)]
        inner_flags = _classifier_flags(inner, old)
        return [*flags, *["--"] * bool(inner_flags), *inner_flags]
    options = options_of(model)
    flags = _without(options.flags, "-num-decimal-places")
    if old and options.learner == "RandomForest":
        flags = [
            "-I",
            str(model["m_numTrees"]),
            "-K",
            str(model["m_numFeatures"]),
            "-S",
            str(model["m_randomSeed"]),
        ]
        flags += ["-depth", str(model["m_MaxDepth"])] * (model["m_MaxDepth"] > 0)
    elif old:
        flags = _without(flags, *{"RandomTree": ["-V"], "REPTree": ["-I"]}.get(options.learner, []))
    elif options.learner == "RandomForest":
        extras = {
            "-store-out-of-bag-predictions": "m_StoreOutOfBagPredictions",
            "-output-out-of-bag-complexity-statistics": "m_OutputOutOfBagComplexityStatistics",
        }
        at = 2 + ("-O" in flags)
        flags[at:at] = _switches(model, extras)
    return flags + _common_flags(model, old)


def scheme_text(model: Object, old: bool) -> str:
    return f"{model.classname} {joined(_classifier_flags(model, old))}"


def filter_text(filter: Object, old: bool) -> str:
    flags = _switches(filter, _DISCRETIZE_SWITCHES)
    if "m_CoverVariance" in filter:
        flags += ["-R", double_text(filter["m_CoverVariance"]), "-A", str(filter["m_MaxAttrsInName"])]
        flags += ["-M", str(filter["m_MaxAttributes"]), *_switches(filter, {"-C": "m_center"})]
    if columns := filter.get("m_DiscretizeCols"):
        flags += _switches(columns, {"-V": "m_Invert"})
        if "m_NumBins" in filter:
            flags += ["-B", str(filter["m_NumBins"])]
            flags += ["-M", double_text(filter["m_DesiredWeightOfInstancesPerInterval"])]
        if chosen := ",".join(items_of(columns["m_RangeStrings"])):
            flags += ["-R", chosen]
        flags += [] if old else ["-precision", str(filter["m_BinRangePrecision"])]
        flags += _switches(filter, {"-spread-attribute-weight": "m_SpreadAttributeWeight"})
    unset = _switches(filter, {"-unset-class-temporarily": "m_IgnoreClass"})
    flags = unset + flags if old else flags + unset
    return f"{filter.classname} {joined(flags + _common_flags(filter, old))}"
