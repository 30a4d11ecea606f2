"""Render many pages on all cores, each only if the store does not have it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

from truedeck.check.verdicts import tool_version
from truedeck.project.course import Course
from truedeck.render.inputs import Inputs
from truedeck.render.page import output_name, read_page
from truedeck.render.quarto import Renderer
from truedeck.render.store import Product, Store
from truedeck.system import toolchain
from truedeck.system.console import progress
from truedeck.system.errors import CourseError
from truedeck.system.files import fingerprint
from truedeck.system.machine import installed_packages, workers


def render_pages(
    course: Course, profile: str | None, store: Store, pages: list[Inputs], force: bool
) -> tuple[list[Product], int]:
    """A product for each page, and how many of them had to be rendered."""
    tools, packages = (tool_version(), toolchain.QUARTO), installed_packages()
    keys = {each.page: fingerprint(tools, each.page, each.digests, each.executes and packages) for each in pages}
    products = {page: product for page, key in keys.items() if not force and (product := store.get(key))}
    stale = [inputs for inputs in pages if inputs.page not in products]

    def render(renderer: Renderer, inputs: Inputs) -> None:
        progress(f"Rendering {inputs.page}")
        files = renderer.render(inputs)
        output = output_name(inputs.page)
        if output not in files:
            raise CourseError(f"Quarto made no {output}. Remove `output-file` or `format` from {inputs.page}.")
        page = read_page(inputs.page, files[output])
        products[inputs.page] = store.put(keys[inputs.page], files, asdict(page))

    # Pages with a kernel take longest, so they start first.
    on_all_cores(course, profile, render, sorted(stale, key=lambda inputs: not inputs.executes))
    return [products[inputs.page] for inputs in pages], len(stale)


def on_all_cores(
    course: Course, profile: str | None, job: Callable[[Renderer, Inputs], None], pages: list[Inputs]
) -> None:
    if not pages:
        return
    renderer = Renderer(course, profile)
    pool = ThreadPoolExecutor(workers())
    try:
        for future in [pool.submit(job, renderer, inputs) for inputs in pages]:
            future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        renderer.stop()
        pool.shutdown()
