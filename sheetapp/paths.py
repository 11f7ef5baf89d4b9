"""Where the forms and the shipped data are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def _folder(name: str) -> Path:
    """A wheel holds the folder inside the package; a checkout holds it beside."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


UI = _folder("ui")
RESOURCES = _folder("resources")
