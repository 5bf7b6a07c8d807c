"""In the marker's kernel: before each check, put back the names that a student's code rebound.

This undoes accidents and easy tricks. It is no sandbox, since it runs beside that code.
"""

import sys
from types import ModuleType
from typing import Any

import nimkit

_attributes: dict[Any, dict[str, Any]] = {}  # of each of nimkit's modules and classes
_globals: dict[str, Any] = {}  # of the notebook


def keep_nimkit() -> None:
    for name in nimkit.__all__:
        getattr(nimkit, name)  # most are loaded only when they are first used
    modules = [module for name, module in sys.modules.items() if name.split(".")[0] == "nimkit"]
    for module in modules:
        classes = [each for each in vars(module).values() if isinstance(each, type)]
        for holder in [module, *(each for each in classes if each.__module__ == module.__name__)]:
            _attributes[holder] = dict(vars(holder))
    _globals.update(nimkit=nimkit, nk=nimkit, check_exercise=nimkit.check_exercise)


def keep(namespace: dict[str, Any], names: list[str]) -> None:
    """Keep the lesson's own checks too, once their cell has run."""
    _globals.update({name: namespace[name] for name in names if name in namespace})


def restore(namespace: dict[str, Any]) -> None:
    for holder, kept in _attributes.items():
        for name, value in list(vars(holder).items()):
            if name not in kept and not isinstance(value, ModuleType):
                delattr(holder, name)
        for name, value in kept.items():
            if vars(holder).get(name) is not value:
                setattr(holder, name, value)
    namespace.update(_globals)
