"""Weka's savers. These run in the worker: see `ask_weka` in `saving.py`."""

from jpype import JClass

from wekabridge.jvm.worker.tables import to_instances


def save(data, saver_name, path):
    saver = JClass(f"weka.core.converters.{saver_name}")()
    if hasattr(saver, "setClassIndex"):
        saver.setClassIndex(str(data.class_index + 1))
    saver.setInstances(to_instances(data))
    saver.setFile(JClass("java.io.File")(path))
    saver.writeBatch()
