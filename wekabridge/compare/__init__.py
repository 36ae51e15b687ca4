"""The harness that checks the native backend against real Weka.

Importing this package binds it to the name `wekabridge.compare`, which is also that of the function
`harness.compare`. So the package can be called in the function's place.
"""

import sys
from types import ModuleType
from typing import Any


class _CallablePackage(ModuleType):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        from wekabridge.compare.harness import compare

        return compare(*args, **kwargs)


sys.modules[__name__].__class__ = _CallablePackage
