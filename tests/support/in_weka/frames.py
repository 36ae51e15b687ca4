"""Runs in the Weka worker."""

from jpype import JClass


def equal_headers(*texts):
    train, test = (JClass("weka.core.Instances")(JClass("java.io.StringReader")(text)) for text in texts)
    return bool(train.equalHeaders(test))
