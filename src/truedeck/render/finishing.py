"""What a stored render gets afresh in every build: the files that it only carried, and the origins of its numbers."""

from truedeck.compute.results import Results
from truedeck.project.course import Course
from truedeck.render.inputs import Inputs
from truedeck.render.origins import filled
from truedeck.render.sandbox import read_unchanged
from truedeck.render.store import Product, Store
from truedeck.system.files import fingerprint

SHOWS_PAGES = (".html", ".xml")  # a listing's feed repeats them


def finished(course: Course, store: Store, inputs: Inputs, render: Product, results: Results) -> Product:
    files = dict(render.files)
    for name, blob in render.files.items():
        if name in inputs.carried and inputs.copied.get(name, blob) != blob:
            files[name] = store.add(read_unchanged(course, name, inputs.copied[name]))
        elif name.endswith(SHOWS_PAGES) and name not in inputs.copied:
            html = store.read(blob)
            files[name] = blob if (whole := filled(html, results)) is html else store.add(whole)
    return Product(fingerprint(render.key, files), files, render.facts)
