"""The query part of a page's address: flat inputs, and packed bundles for what is not flat."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from rulespkg.refusal import Refusal

MOST_PACKED, MOST_UNPACKED = 6_000, 200_000


def read_query(text: str) -> dict[str, str]:
    return dict(parse_qsl(text))


def write_query(parameters: Mapping[str, object]) -> str:
    given = {name: value for name, value in parameters.items() if value not in (None, "")}
    return urlencode({n: str(v).lower() if isinstance(v, bool) else v for n, v in given.items()})


def pack(value: object, what: str) -> str:
    """A JSON value, compressed, in base64url. `what` names it if it is too large."""
    text = json.dumps(value, separators=(",", ":")).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(text, 9)).rstrip(b"=").decode()
    if len(packed) > MOST_PACKED or len(text) > MOST_UNPACKED:
        raise Refusal(f"The {what} are too large for a link, which holds {MOST_PACKED:,} letters.")
    return packed


def unpack(packed: str, what: str) -> Any:
    too_large = Refusal(f"The {what} in this link are larger than a link may hold.")
    if len(packed) > MOST_PACKED:
        raise too_large
    unzip = zlib.decompressobj()
    try:
        text = unzip.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_UNPACKED + 1)
        if len(text) <= MOST_UNPACKED:
            return json.loads(text if unzip.eof else b"")
    except (ValueError, zlib.error, RecursionError) as error:
        raise Refusal(
            f"The {what} in this link are garbled. It may have been cut short."
        ) from error
    raise too_large
