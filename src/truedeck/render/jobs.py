"""Render many pages on all cores, each only if the store does not have it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace

from truedeck.check.verdicts import tool_version
from truedeck.project.course import Course
from truedeck.render.inputs import Inputs
from truedeck.render.outputs import read_outputs
from truedeck.render.page import Page
from truedeck.render.quarto import OUTPUT, Renderer
from truedeck.render.store import Product, Store
from truedeck.system import toolchain
from truedeck.system.console import progress
from truedeck.system.files import digest, fingerprint, write_atomically
from truedeck.system.machine import installed_packages, workers


def render_all(course: Course, store: Store, renders: list[Inputs], force: bool) -> tuple[list[Product], int]:
    """A product for each render, and how many pages had to be rendered."""
    tools, packages = (tool_version(), toolchain.QUARTO), installed_packages()
    products: dict[str, Product] = {}
    rendered: list[str] = []
    frozen: dict[str, bytes] = {}

    def key(inputs: Inputs) -> str:
        return fingerprint(tools, inputs.identity, inputs.executes and packages)

    def render(renderer: Renderer, inputs: Inputs) -> None:
        progress(f"Rendering {inputs.page}")
        made = renderer.render(inputs)
        files, pages = read_outputs(course, inputs.shown, made.files, not_pages=inputs.copied)
        pages = [replace(page, is_unconfirmed=page.source in made.unconfirmed) for page in pages]
        if inputs.executes and not course.is_student_edition:
            # Stored under its inputs as the next build will find them.
            frozen.update(made.frozen)
            inputs = replace(inputs, copied=inputs.copied | {name: digest(each) for name, each in made.frozen.items()})
        products[inputs.page] = store.put(key(inputs), files, list(map(asdict, pages)))
        rendered.extend(inputs.shown)

    def bring_up_to_date(batch: list[Inputs]) -> None:
        products.update({each.page: product for each in batch if not force and (product := store.get(key(each)))})
        stale = [inputs for inputs in batch if inputs.page not in products]
        # Pages with a kernel take longest, so they start first.
        on_all_cores(course, render, sorted(stale, key=lambda inputs: not inputs.executes))

    bring_up_to_date([inputs for inputs in renders if not inputs.has_listing])
    if listings := [inputs for inputs in renders if inputs.has_listing]:
        # A listing takes descriptions and pictures from the finished pages.
        others = [products[page] for page in sorted(products)]
        finished = {
            f"{OUTPUT}/{page.output}": store.read(each.files[page.output]) for each in others for page in pages_of(each)
        }
        bring_up_to_date([replace(inputs, made=inputs.made | finished) for inputs in listings])
    for name, content in frozen.items():  # as Quarto would, and only now that no render is copying them
        write_atomically(course.root / name, content)
    return [products[inputs.page] for inputs in renders], len(rendered)


def pages_of(*products: Product) -> list[Page]:
    return [Page(**facts) for product in products for facts in product.facts]


def on_all_cores(course: Course, job: Callable[[Renderer, Inputs], None], pages: list[Inputs]) -> None:
    if not pages:
        return
    renderer = Renderer(course)
    pool = ThreadPoolExecutor(workers())
    try:
        for future in [pool.submit(job, renderer, inputs) for inputs in pages]:
            future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        renderer.stop()
        pool.shutdown()
