"""Folders and files as people really keep them."""

import os

from truedeck.preview.watch import saves
from truedeck.system.files import walk


def test_links_are_followed_but_not_in_circles(bare):
    for name in ("data/a/one", "data/b/two", "../elsewhere/three"):
        bare.write(name, "")
    links = {"a/here": ".", "a/up": "..", "a/b": "../b", "b/a": "../a", "course": "..", "out": "../../elsewhere"}
    for name, target in links.items():
        (bare.root / "data" / name).symlink_to(target)
    found = [os.path.relpath(path, bare.root / "data") for path in walk(bare.root / "data")]
    assert found == ["a/one", "a/b/two", "b/two", "b/a/one", "out/three"]

    (bare.root / "data/itself").symlink_to("itself")
    bare.write("computations/one.py", "")
    bare.run("check")
    assert "Computing" not in bare.run("check").stderr
    next(saves(bare.root))


def test_update_keeps_hard_links_and_the_owner(bare, tmp_path):
    bare.write("computations/n.py", "from truedeck import record\nrecord.value('n', 120)\n")
    bare.write("index.qmd", "[?]{v=n} rods\n")
    bare.write("notes/theirs.qmd", "[99999]{v=n} rods\n")
    (tmp_path / "twin.qmd").hardlink_to(bare.root / "index.qmd")
    # Only root can give a file away, but anyone can give it to another of their groups.
    owner = (4321, 4321) if os.geteuid() == 0 else (os.geteuid(), max(os.getgroups(), default=os.getegid()))
    os.chown(bare.root / "notes/theirs.qmd", *owner)
    bare.run("update")
    assert (tmp_path / "twin.qmd").read_text() == bare.read("notes/theirs.qmd") == "[120]{v=n} rods\n"
    status = (bare.root / "notes/theirs.qmd").stat()
    assert (status.st_uid, status.st_gid) == owner
