import json

import pytest

from truedeck.scaffold.requirement import requirement_from

GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123", "requested_revision": "main"}}


@pytest.mark.parametrize(
    ("url", "details", "named", "warning"),
    [
        ("https://example.org/o/r.git", GIT, "git+https://example.org/o/r.git@abc123", None),
        ("ssh://git@example.org/o/r", GIT, "git+ssh://git@example.org/o/r@abc123", "login"),
        ("https://example.org/r", GIT | {"subdirectory": "t"}, "git+https://example.org/r@abc123#subdirectory=t", None),
        ("https://example.org/t.whl", {"archive_info": {}}, "https://example.org/t.whl", None),
        ("file:///a%20b/r", GIT, "git+file://localhost/a%20b/r@abc123", "local path"),
        ("file:///a%20b/t.whl", {"archive_info": {}}, "file:///a%20b/t.whl", "local path"),
        ("file:///r", {"dir_info": {"editable": True}}, "file:///r", "local path"),
        ("https://me:secret@example.org:8443/r", GIT, "git+https://example.org:8443/r@abc123", "login"),
        ("https://git:secret@example.org/r", GIT, "git+https://git@example.org/r@abc123", "login"),
        ("https://secret@example.org/r", GIT, "git+https://example.org/r@abc123", "login"),
        ("https://example.org/t.whl?token=secret", {"archive_info": {}}, "https://example.org/t.whl", "login"),
    ],
)
def test_the_requirement_names_the_origin_and_no_secret(url, details, named, warning):
    requirement = requirement_from(json.dumps({"url": url, **details}), "1.2")
    assert requirement.line == f"truedeck @ {named}"
    assert warning in requirement.warning if warning else not requirement.warning
    assert "secret" not in repr(requirement)


def test_an_install_by_name_is_pinned_to_its_version():
    requirement = requirement_from(None, "1.2")
    assert requirement.line == "truedeck==1.2"
    assert "installed by name" in requirement.warning
