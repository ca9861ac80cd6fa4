"""Loading models: at a fixed commit, without needless bars, and with the caller's options for the Hub."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from huggingface_hub import try_to_load_from_cache
from transformers import AutoTokenizer, logging

from sgcm.checkpoints import locate_generator
from sgcm.random_state import keeping_random_state

HUB_OPTIONS = ("cache_dir", "force_download", "local_files_only", "proxies", "token")

_HUB_OPTIONS_OF_MODEL: WeakKeyDictionary[Any, dict[str, Any]] = WeakKeyDictionary()  # a model must not hold a token
_LOADING = threading.RLock()


def hub_options(given: dict[str, Any]) -> dict[str, Any]:
    return {name: given[name] for name in HUB_OPTIONS if given.get(name) is not None}


def location_options(given: dict[str, Any]) -> dict[str, Any]:
    """With those that hold for one repository alone, and must not reach its base."""
    return {name: given[name] for name in (*HUB_OPTIONS, "revision", "subfolder") if name in given}


def hub_options_of(model: Any) -> dict[str, Any]:
    """Those that it was loaded with. `pipeline` gives them to the model's loader, and not to the pipeline."""
    return _HUB_OPTIONS_OF_MODEL.get(model, {})


@contextmanager
def _without_loading_bars() -> Iterator[None]:
    """Downloads keep their bars, which are the Hub client's."""
    with _LOADING:
        earlier = logging.set_tqdm_hook(lambda make, args, kwargs: make(*args, **{**kwargs, "disable": True}))
        try:
            yield
        finally:
            logging.set_tqdm_hook(earlier)


def model_loader(load: Callable[..., Any]) -> Callable[..., Any]:
    """For a model's `from_pretrained`: it takes a shipped name too, shows no bar, and notes the Hub options."""

    @wraps(load)
    def from_pretrained(cls: Any, pretrained_model_name_or_path: Any, *args: Any, **kwargs: Any) -> Any:
        name = pretrained_model_name_or_path
        with _without_loading_bars():
            loaded = load(cls, name and locate_generator(name), *args, **kwargs)
        _HUB_OPTIONS_OF_MODEL[loaded[0] if isinstance(loaded, tuple) else loaded] = hub_options(kwargs)
        return loaded

    return from_pretrained


@_without_loading_bars()
def load_pinned(auto_class: Any, name: str, revision: str | None, **options: Any) -> Any:
    """A commit cannot change, so a downloaded copy is used as it is. Offline, asking the Hub would take minutes."""
    options = {**options, "trust_remote_code": False}
    # Without its own file, a tokenizer does not fail, but reads every word as unknown.
    needed = "tokenizer.json" if auto_class is AutoTokenizer else "config.json"
    file = revision and try_to_load_from_cache(name, needed, options.get("cache_dir"), revision)
    if isinstance(file, str) and not options.get("force_download"):
        with suppress(OSError, TypeError, ValueError):  # other files may be missing yet
            return auto_class.from_pretrained(Path(file).parent, **options)
    return auto_class.from_pretrained(name, revision=revision, **options)


class LoadOnce:
    """Keeps what a loader returns for its positional arguments, however many threads ask. A copy starts empty."""

    def __init__(self) -> None:
        self._loaded: dict[Any, Any] = {}
        self._lock = threading.RLock()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    def __call__(self, load: Callable[..., Any], *args: Any, **options: Any) -> Any:
        with self._lock:
            if (load, args) not in self._loaded:
                with keeping_random_state():
                    self._loaded[load, args] = load(*args, **options)
            return self._loaded[load, args]
