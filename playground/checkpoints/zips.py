"""Files as one zip, in memory."""

import io
import zipfile
from collections.abc import Iterable


def zipped(files: Iterable[tuple[str, bytes]], deflated: tuple[str, ...]) -> bytes:
    """`deflated` has the suffixes of the files to compress. Weights shrink by only a tenth."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files:
            archive.writestr(name, content, zipfile.ZIP_DEFLATED if name.endswith(deflated) else zipfile.ZIP_STORED)
    return buffer.getvalue()
