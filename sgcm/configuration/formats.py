"""The version of the checkpoint layout and the input format."""

FORMAT_VERSION = 1
STATEMENT_FORMAT = 2  # of a pointer-generator that reads statements


def check_format_version(version: int, latest: int = FORMAT_VERSION) -> None:
    if version > latest:
        raise ValueError(
            f"This checkpoint has format version {version}, and this release reads up to {latest}. Upgrade sgcm-qg."
        )
