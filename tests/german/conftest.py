import pytest


@pytest.fixture(autouse=True)
def _german(needs_german):
    """Every test here uses spaCy's German pipeline."""
