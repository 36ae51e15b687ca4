"""One comparison that is yet to be run."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wekabridge.compare.candidates import Candidate, SchemeCandidate
from wekabridge.compare.inputs import check_inputs
from wekabridge.compare.levels import LEVELS, Standard
from wekabridge.compare.ports import FACTORY, Port
from wekabridge.compare.results import NATIVE, Case
from wekabridge.errors import DataError, OptionError
from wekabridge.evaluation.protocols import Plan
from wekabridge.jvm.classifier import start_weka
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for
from wekabridge.jvm.versions import weka_of_version
from wekabridge.models.filtered_scheme import FilteredScheme
from wekabridge.models.inputs import held_out_inputs_for, inputs_for
from wekabridge.models.schemes import (
    Scheme,
    learner_of,
    read_weka_scheme,
    refuse_loaded_model,
    scheme_of,
    with_filter,
)
from wekabridge.models.training import check

if TYPE_CHECKING:
    from wekabridge.data.dataset import Dataset


@dataclass(frozen=True)
class Match:
    """Who is held against what, and how closely. Without a `candidate`, it is the scheme's native learner.

    The scheme's outermost `shared_filters` are fitted natively, and both sides get their output.
    """

    scheme: Scheme
    candidate: Candidate | None = None
    shared_filters: int = 0
    standard: Standard = field(default_factory=Standard)
    weka_version: str | None = None

    def check(self, data: Dataset) -> None:
        check(self.scheme, data)
        if self.standard.level in LEVELS[2:] and not data.class_attribute.values:
            raise DataError(f"the level '{self.standard.level}' needs a nominal class.")

    def on_its_inputs(self, protocol: Plan) -> Plan:
        """The protocol, with the data as the scheme gets it."""
        test = held_out_inputs_for(self.scheme, protocol.test, protocol.data)
        return replace(protocol, data=inputs_for(self.scheme, protocol.data), test=test)

    def start_weka(self) -> None:
        """Raise the error that says what is missing, if anything is."""
        learner = learner_of(self.scheme)
        worker_for(main_weka())  # it computes the figures
        if self.weka_version:
            worker_for(weka_of_version(self.weka_version, learner.classname))
        else:
            start_weka(learner.classname, learner.flags)


def _is_port(learner: Any) -> bool:
    if isinstance(learner, str):
        return bool(FACTORY.fullmatch(learner))
    ours = type(learner).__module__.startswith("wekabridge.")
    return not ours and (hasattr(learner, "fit") or callable(learner))


def _scheme_candidate(learner: Any) -> SchemeCandidate:
    try:
        return SchemeCandidate(*scheme_of(learner))
    except OptionError:
        if not isinstance(learner, str):
            raise
        return SchemeCandidate(*scheme_of(learner, "weka"))


def match_of(
    learner: Any,
    reference: Any = None,
    filter: Any = None,
    standard: Standard | None = None,
    *,
    inputs: str | None = None,
    weka_version: str | None = None,
    folder: Path = Path(),
) -> Match:
    """`folder` is where the module of a `module:factory` is looked for first."""
    for given in (learner, reference, filter):
        refuse_loaded_model(given)
    standard, port = standard or Standard(), _is_port(learner)
    check_inputs(inputs)
    if inputs and not port:
        raise OptionError("inputs is for a candidate of your own. Leave it out.")
    in_other_weka = weka_version and getattr(learner, "backend", None) == "weka"
    if reference is None and not port and not in_other_weka:
        scheme = inner = scheme_of(learner, "native", filter)[0]
        depth = 0
        while isinstance(inner, FilteredScheme):
            inner, depth = inner.inner, depth + 1
        return Match(scheme, None, depth, standard, weka_version)

    candidate = Port(learner, inputs, folder) if port else _scheme_candidate(learner)
    reference = learner if reference is None and not isinstance(learner, str) else reference
    text = getattr(reference, "scheme", reference)
    if not isinstance(text, str):
        raise OptionError(f'name the Weka scheme that {candidate.name} is to match, as in reference="J48".')
    # Another version may lack the flags that ours spell out, so it gets the options as they were typed.
    scheme = read_weka_scheme(text) if weka_version else scheme_of(text, "weka")[0]
    if filter is not None:
        scheme = with_filter(scheme, filter)
    return Match(scheme, candidate, int(filter is not None), standard, weka_version)


@dataclass(frozen=True)
class Job:
    """Weka's answers are stored in the folder `record`, or read from the folder `replay`."""

    name: str
    protocol: Plan
    match: Match
    record: Path | None = None
    replay: Path | None = None
    source: str | None = None  # the data as the user named it, for messages

    @property
    def protocol_text(self) -> str:
        plan = self.protocol
        if plan.protocol == "test":
            return "test set"
        size = f"first {plan.n_train} rows train" if plan.protocol == "split" else f"{len(plan)} folds"
        return f"{size}, {'in order' if plan.preserve_order else f'seed {plan.seed}'}"

    def case(self, **found: Any) -> Case:
        match = self.match
        known: dict[str, Any] = {
            "candidate": match.candidate.name if match.candidate else NATIVE,
            "protocol": self.protocol_text,
            "standard": match.standard,
            "recorded": self.replay is not None,
        }
        return Case(self.name, match.scheme.scheme, **(known | found))
