"""`cached_property` as Python 3.12 has it.

Before that it took one lock for all instances of a class, which is slow, and on which the window and a print job that
each derive a sheet of their own could wait for one another for ever.
"""

import functools
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property
else:

    class cached_property(functools.cached_property):
        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__[self.attrname] = self.func(instance)
            return value


__all__ = ["cached_property"]
