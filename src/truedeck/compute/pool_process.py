"""Start the pool, and end it with all that it started."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen

from truedeck.compute.handover import JOURNAL
from truedeck.compute.watcher import STARTUP, variables_to_watch
from truedeck.system.processes import end_with_offspring


@contextmanager
def pool_process(root: Path, outbox: Path, variables: Mapping[str, str], *arguments: str) -> Iterator[Popen[bytes]]:
    module_path = os.pathsep.join(filter(None, [STARTUP, variables.get("PYTHONPATH")]))
    with Popen(
        [sys.executable, "-P", "-m", "truedeck.compute.pool", str(outbox), *arguments],
        cwd=root,
        env={**variables, **variables_to_watch(root, outbox / JOURNAL), "PYTHONPATH": module_path},
        bufsize=0,
        stdin=PIPE,
        stdout=2,  # what scripts print must stay out of `--json`
        start_new_session=True,  # so that one signal ends the scripts and all that they started
    ) as pool:
        try:
            yield pool
        finally:
            end_with_offspring(pool.pid)
            pool.kill()
