"""Install packages from conda-forge: `python -m truedeck.system.conda PREFIX DOWNLOADS SPEC...`."""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(prefix: Path, downloads: Path, specs: list[str]) -> None:
    gateway = rattler.Gateway(cache_dir=downloads / "index")
    platform = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], specs, gateway=gateway, virtual_packages=platform)
    await rattler.install(packages, prefix, cache_dir=downloads / "packages", show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    status = 1
    try:
        asyncio.run(install(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
        status = 0
    except (Exception, KeyboardInterrupt) as error:
        print(error, file=sys.stderr, flush=True)
    os._exit(status)  # rattler's threads can crash an orderly shutdown
