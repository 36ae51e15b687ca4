import subprocess
import sys

# In a process of its own, so that no other test has loaded a kernel.
_PROGRAM = """
import contextlib, pkgutil, re, warnings
from importlib import import_module
import numpy as np, scipy.sparse, wekabridge as wb
from wekabridge.compiled.dispatchers import Kernel
from wekabridge.core import registry
from wekabridge.core.variants import variants
from wekabridge.warm_up.rehearsals import all_rehearsals

warnings.simplefilter("ignore")
names = [module.name for module in pkgutil.walk_packages(wb.__path__, "wekabridge.")]
modules = [import_module(name) for name in names if not re.search("__main__|worker[.]", name)]
kernels = {value for module in modules for value in vars(module).values() if isinstance(value, Kernel)}
assert len(kernels) > 100

for rehearse in all_rehearsals():
    rehearse()
rehearsed = {kernel: len(kernel.signatures) for kernel in kernels}

def forms(data):
    fixed = np.asfortranarray(data.matrix)
    fixed.flags.writeable = False
    return data, data.replace(cells=fixed), data.replace(cells=scipy.sparse.csr_array(data.matrix))

for data in (form for name in ("labor", "iris", "cpu") for form in forms(wb.example(name))):
    for entry in (*registry.LEARNERS, *registry.FILTERS):
        scheme = next(variants(entry))
        with contextlib.suppress(wb.DataError):
            if entry in registry.FILTERS:
                scheme.fit(data).transform(data)
            elif not entry.only_opens:
                wb.evaluate(scheme, data, folds=2)

for kernel, count in rehearsed.items():
    if not count or len(kernel.signatures) > count:
        print(kernel.__module__, kernel.__name__, "for other types" if count else "at all")
"""


def test_the_rehearsals_leave_nothing_to_compile():
    """If this fails, add a sample or `rehearsal_flags` that leads to the kernel."""
    not_rehearsed = subprocess.check_output([sys.executable, "-c", _PROGRAM], text=True)
    assert not_rehearsed == ""
