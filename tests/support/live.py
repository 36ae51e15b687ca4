"""The tests' way to real Weka."""

from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for


def ask(question, *arguments, weka=None):
    """Call a function of `in_weka/basics.py` in a worker."""
    return worker_for(weka or main_weka()).call(f"tests.support.in_weka.basics:{question}", *arguments)
