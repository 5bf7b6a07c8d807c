"""Read students' files, which come from every editor there is."""

import codecs


def decode(content: bytes) -> str:
    """The text of a file, however an editor saved it."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")
