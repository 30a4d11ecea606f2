"""Pages that a site holds back."""

from pathlib import Path

from truedeck.documents.file import File
from truedeck.documents.reading import front_matter
from truedeck.project.course import Course
from truedeck.project.pages import is_excluded
from truedeck.project.yaml_files import setting, texts


def is_held_back(course: Course, path: Path, file: File) -> bool:
    """A draft that `draft-mode` does not publish, or a page that `project: render` means to leave out."""
    if is_excluded(course.name(path), course.config):
        return True
    site = course.config.get(course.type)
    if course.type not in ("website", "book") or setting(site, "draft-mode") in ("visible", "unlinked"):
        return False
    levels = [*(level for _, level in course.settings_chain(path)), front_matter(file)]
    said = [level["draft"] for level in levels if "draft" in level]
    listed = any(path in course.glob(course.root, pattern) for pattern in texts(setting(site, "drafts")))
    return listed or said[-1:] == [True]
