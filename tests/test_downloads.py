from pathlib import Path

from huggingface_hub import hf_hub_download
from transformers import AutoTokenizer, DebertaV2Config, DebertaV2Tokenizer

from sgcm.downloads import load_pinned
from tests.support import use_hub


def test_a_tokenizer_is_downloaded_though_its_model_is_in_the_cache(hub, tmp_path, monkeypatch):
    pieces = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]", "▁heart", "▁pumps"]
    DebertaV2Tokenizer(vocab=[(piece, 0.0) for piece in pieces]).save_pretrained(tmp_path / "judge")
    DebertaV2Config().save_pretrained(tmp_path / "judge")
    hub.repos["org/judge"] = {path.name: path.read_bytes() for path in (tmp_path / "judge").iterdir()}
    use_hub(hub, tmp_path / "cache", monkeypatch)
    commit = Path(hf_hub_download("org/judge", "config.json")).parent.name

    assert load_pinned(AutoTokenizer, "org/judge", commit).encode("heart pumps") == [1, 5, 6, 2]
    hub.repos.clear()
    assert load_pinned(AutoTokenizer, "org/judge", commit).encode("heart pumps") == [1, 5, 6, 2]
