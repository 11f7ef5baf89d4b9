"""Keeps a fault of ours from taking the window, and the unsaved work in it, down with it."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

P = ParamSpec("P")


def reported(handler: Callable[P, None]) -> Callable[P, None]:
    """For an event handler that does real work.

    An exception left in one stays pending while Qt goes on to call the next, and PySide can then crash.
    """

    @wraps(handler)
    def handle(*given: P.args, **named: P.kwargs) -> None:
        try:
            handler(*given, **named)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return handle
