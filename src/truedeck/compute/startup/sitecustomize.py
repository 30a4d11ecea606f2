"""Python runs this as it starts, in a script's process and in every worker, because its folder is on PYTHONPATH."""

import importlib
import json
import os
import sys
from contextlib import suppress

sys.path[:] = [folder for folder in sys.path if folder != os.path.dirname(__file__)]  # noqa: PTH120

# The installation may have a module of this name too, which this one hides.
this = sys.modules.pop("sitecustomize")
with suppress(ImportError):
    importlib.import_module("sitecustomize")
sys.modules.setdefault("sitecustomize", this)

prefix, *places = json.loads(os.environ.get("TRUEDECK_JOURNAL", "[null]"))
if prefix == sys.prefix:  # another Python may not have truedeck
    from truedeck.compute import watcher

    watcher.install(*places)
