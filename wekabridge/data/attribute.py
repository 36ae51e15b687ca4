"""The declaration of one column."""

from dataclasses import dataclass
from typing import Literal

AttributeType = Literal["numeric", "nominal", "string", "date", "relational"]

DEFAULT_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss"


@dataclass(frozen=True, slots=True)
class Attribute:
    """A column's name and type.

    `values` are a nominal attribute's labels in declared order, `date_format` is a date's Java
    pattern, and `attributes` are the columns inside a relational attribute.
    """

    name: str
    type: AttributeType = "numeric"
    values: tuple[str, ...] = ()
    date_format: str = DEFAULT_DATE_FORMAT
    attributes: tuple["Attribute", ...] = ()
    weight: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", tuple(self.values))
        object.__setattr__(self, "attributes", tuple(self.attributes))
