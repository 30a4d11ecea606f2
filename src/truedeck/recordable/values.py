"""What `record.value`, `record.table` and `record.data` take apart."""

import sys
from collections.abc import Iterator, Mapping
from typing import Any

from truedeck.compute.results import Kind
from truedeck.recordable import frames, models
from truedeck.recordable.names import keyed
from truedeck.recordable.refusal import Refusal
from truedeck.recordable.scalars import native, scalar, within
from truedeck.system.files import json_bytes

DEEPEST_KEY = 200
LONGEST_LIST = 1000


def values_in(key: str, result: Any) -> Iterator[tuple[Kind, str, object]]:
    if frames.is_frame(result):
        yield "table", key, frames.body(key, result)
    elif (items := _items(key, result)) is None:
        content = scalar(key, result)
        yield "text" if isinstance(content, str) else "number", key, content
    elif str(key).count(".") > DEEPEST_KEY:
        raise Refusal(f"{key[:40]}...", "nests without end. Record a mapping that does not hold itself")
    else:
        for whole, item in keyed(key, items).items():
            yield from values_in(whole, item)


def _items(key: str, result: Any) -> list[tuple[Any, Any]] | None:
    if hasattr(result, "items"):
        return list(result.items())
    if models.is_model(result):
        return models.items(key, result)
    if hasattr(result, "_asdict"):  # a named tuple, such as the result of a test in scipy
        return list(result._asdict().items())
    if not isinstance(sequence := native(result), list | tuple | range):
        return None
    if len(sequence) > LONGEST_LIST:
        raise Refusal(key, f"has {len(sequence):,} items. Record those that you quote, or use record.data for a widget")
    return list(enumerate(sequence))


def table_of(key: str, source: Any) -> dict[str, Any]:
    if models.are_models(source):
        return models.side_by_side(key, source)
    return models.table(key, source) if models.is_model(source) else frames.labelled(key, source)


def as_json(key: str, content: object) -> bytes:
    try:
        return json_bytes(_plain(key, content))
    except UnicodeEncodeError as error:
        raise _not_text(key, error) from None
    except RecursionError:
        raise Refusal(key, "holds itself, which JSON cannot. Use numbers, texts, lists and mappings") from None
    except ValueError:
        raise Refusal(key, "holds NaN or infinity, which JSON cannot. Use None for what is undefined") from None
    except TypeError as error:
        raise Refusal(key, f"cannot be stored ({error}). Use numbers, texts, lists and mappings") from None


def _plain(key: str, item: Any) -> object:
    item = item.to_dict("records") if hasattr(item, "itertuples") else native(item)
    if isinstance(item, Mapping):
        return {native(name): _plain(key, part) for name, part in item.items()}
    if isinstance(item, list | tuple):
        return [_plain(key, part) for part in item]
    return within(key, item, sys.float_info.max) if isinstance(item, int) else item


def refuse_surrogates(key: str, content: object) -> None:
    try:
        json_bytes(content)
    except UnicodeEncodeError as error:
        raise _not_text(key, error) from None


def _not_text(key: str, error: UnicodeEncodeError) -> Refusal:
    half = ascii(error.object[error.start])
    return Refusal(key, f"holds {half}, which is no character. Read the text with the encoding that it was saved in")
