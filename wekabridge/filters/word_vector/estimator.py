"""StringToWordVector as a scikit-learn transformer."""

from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.word_vector.scheme import StringToWordVectorScheme


@estimator_of(StringToWordVectorScheme)
class StringToWordVector(Transformer):
    """Gives each frequent word of the training texts a column. The output is sparse.

    `X` may also be a plain list of texts. With `y`, the words are chosen for each class.

    Examples
    --------
    >>> words = wb.StringToWordVector(counts=True).fit(["the cat and the dog", "a dog"])
    >>> words.get_feature_names_out().tolist()
    ['a', 'and', 'cat', 'dog', 'the']
    >>> words.transform(["the the bird"]).toarray().tolist()
    [[0.0, 0.0, 0.0, 0.0, 2.0]]
    """
