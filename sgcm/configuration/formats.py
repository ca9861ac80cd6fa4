"""The version of the checkpoint layout and the input format."""

FORMAT_VERSION = 1


def check_format_version(version: int) -> None:
    if version > FORMAT_VERSION:
        raise ValueError(
            f"This checkpoint has format version {version}, and this release reads up to {FORMAT_VERSION}. "
            "Upgrade sgcm-qg."
        )
