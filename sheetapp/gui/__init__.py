"""The window."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide takes over `import`, and reads the source of each module from then on to see whether it asks for one of its
# optional `__feature__`s. None does, and the reading is a tenth of the start.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
