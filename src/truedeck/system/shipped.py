"""The files that come with truedeck: the Quarto extension and the example course."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent

# A wheel holds them in the package; in a checkout they are the checkout itself.
EXAMPLE = _PACKAGE / "example" if (_PACKAGE / "example").is_dir() else _PACKAGE.parent.parent
