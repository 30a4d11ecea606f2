"""What open pages should show at this moment."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Condition
from typing import Any

from truedeck.preview.stale import Stale


@dataclass(frozen=True)
class Status:
    headline: str = ""
    report: str = ""
    failed: bool = False


@dataclass(frozen=True)
class Shown:
    html: str
    # Stands for the saved text that the page shows. It tells an author's edit from any other change of the page.
    edition: str = ""


@dataclass(frozen=True)
class View:
    """The site on disk, and what is laid over it. Names are those within the site."""

    site: Path
    status: Status = Status("Building ...")
    pages: dict[str, Shown] = field(default_factory=dict)
    recorded: dict[str, bytes] = field(default_factory=dict)  # figures and data that are newer than the site's
    revised: dict[str, str] = field(default_factory=dict)  # digests of the other files that have changed
    stale: dict[str, list[Stale]] = field(default_factory=dict)  # by source


class News:
    """Holds the view, which is replaced whole, and wakes those who wait for another."""

    def __init__(self, site: Path) -> None:
        self.view, self._changed = View(site), Condition()

    def tell(self, **changes: Any) -> None:
        with self._changed:
            if (view := replace(self.view, **changes)) != self.view:
                self.view = view
                self._changed.notify_all()

    def after(self, view: View | None, seconds: float) -> View:
        """The view, as soon as it is another or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.view is not view, seconds)
            return self.view
