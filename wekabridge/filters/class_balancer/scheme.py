"""ClassBalancer, which reweighs the rows so that every class has the same total."""

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.core.fitting import ClassUse
from wekabridge.core.options import at_least, option
from wekabridge.data.dataset import Dataset
from wekabridge.errors import StricterThanWekaError
from wekabridge.filters.discretize.scheme import DiscretizeScheme
from wekabridge.filters.sampling import SamplerScheme, class_codes, class_weights
from wekabridge.javalike.sums import ordered_sum


class ClassBalancerScheme(SamplerScheme):
    classname = "weka.filters.supervised.instance.ClassBalancer"

    n_bins: int = option(
        "-num-intervals",
        10,
        "Bins of equal width that stand for the classes if the class is numeric.",
        java="m_NumIntervals",
        allowed=at_least(1),
        fuzz=(1, 3),
    )

    @property
    def takes_weights(self) -> bool:
        return True

    @property
    def class_use(self) -> ClassUse:
        return "needed"

    def _sample(self, data: Dataset) -> tuple[Dataset, Ints]:
        classes = data.class_only()
        if classes.class_attribute.type != "nominal":
            classes = DiscretizeScheme(n_bins=self.n_bins, include_class=True).fit_for_training(classes).rows
        totals, codes = class_weights(classes), class_codes(classes)
        if len(weightless := codes[totals[codes] == 0]):
            label = classes.class_attribute.values[weightless[0]]
            raise StricterThanWekaError(
                f"{self.name} cannot give weight to the class {label}, whose rows all weigh 0. Remove them."
            )
        # Labels that have no rows count too, so their share of the weight is lost.
        weights = ordered_sum(totals) / len(totals) * data.weights / totals[codes]
        return data.replace(weights=weights), np.arange(len(data))
