"""Models from the Hub at a fixed commit."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import try_to_load_from_cache


def load_pinned(auto_class: Any, name: str, revision: str | None, **options: Any) -> Any:
    """A commit cannot change, so a downloaded copy is used as it is. Offline, asking the Hub would take minutes."""
    options = {**options, "trust_remote_code": False}
    config = revision and try_to_load_from_cache(name, "config.json", options.get("cache_dir"), revision)
    if isinstance(config, str) and not options.get("force_download"):
        with suppress(OSError, TypeError, ValueError):  # other files may be missing yet
            loaded = auto_class.from_pretrained(Path(config).parent, **options)
            # Without its files, a tokenizer does not fail, but comes out with its special tokens alone.
            if not hasattr(loaded, "all_special_ids") or loaded.vocab_size > len(loaded.all_special_ids) + 1:
                return loaded
    return auto_class.from_pretrained(name, revision=revision, **options)
