"""The worker's loop: pickled calls come in on stdin, and their results go out on stdout."""

import os
import pickle
import threading
import traceback
from importlib import import_module
from queue import SimpleQueue
from typing import Any, BinaryIO

import jpype

from wekabridge.errors import WekaBridgeError, WekaError
from wekabridge.jvm.worker import java, models

Request = tuple[list[str], str, tuple[Any, ...]]


def main() -> None:
    # Weka prints to stdout, and must not get at the pipes.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    waiting: SimpleQueue[Request] = SimpleQueue()
    threading.stack_size(java.STACK_MEGABYTES << 20)
    threading.Thread(target=_serve, args=(waiting, replies), daemon=True).start()
    # This thread only listens, so it sees the parent go even in the middle of a fit.
    try:
        while True:
            waiting.put(pickle.load(requests))
    except BaseException:
        _end()


def _serve(waiting: SimpleQueue[Request], replies: BinaryIO) -> None:
    try:
        while True:
            pickle.dump(_answer(*waiting.get()), replies, protocol=5)
            replies.flush()
    except BaseException:
        _end()


def _answer(released: list[str], function: str, arguments: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    for key in released:
        models.release(key)
    module, _, name = function.partition(":")
    try:
        return getattr(import_module(module, __package__), name)(*arguments), None
    except WekaBridgeError as error:
        return None, error
    except jpype.JException as error:
        return None, WekaError(java.message(error))
    except Exception:
        return None, WekaError(f"a call into Weka failed\n{traceback.format_exc()}")


def _end() -> None:
    """Leave at once, as the JVM's own shutdown would wait for a running fit."""
    try:
        traceback.print_exc()
    finally:
        os._exit(1)


main()
