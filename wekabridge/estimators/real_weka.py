"""What the estimators of any of Weka's classes share."""

from typing import Any

from wekabridge.core import registry
from wekabridge.core.parsing import read_scheme
from wekabridge.core.scheme import Backend
from wekabridge.errors import OptionError
from wekabridge.estimators.parameters import HasScheme, estimator_for


class TakesOptionString(HasScheme):
    """Its one parameter is an option string, which goes to Weka as it is."""

    backend: Backend = "weka"
    scheme: str = ""

    @classmethod
    def from_scheme(cls: Any, scheme: Any, numeric_class: bool = False) -> Any:
        if scheme.twin and not (scheme.twin.same_on_both_backends or scheme.twin.stays_in_python):
            return estimator_for(scheme.twin, numeric_class).set_params(backend="weka")
        return cls(scheme.option_string)

    def to_scheme(self, backend: Backend | None = None) -> Any:
        if not isinstance(self.scheme, str):
            raise OptionError(f"expected a Weka option string, not {self.scheme!r}")
        if backend not in (None, "weka") or self.scheme.lstrip().startswith("wekabridge."):
            return read_scheme(self.scheme, self.kind, backend or "weka")
        return registry.IN_WEKA[self.kind].scheme_type.as_typed(self.scheme)
