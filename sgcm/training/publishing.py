"""Uploads a checkpoint to the Hub, and nothing else that lies in its folder."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from huggingface_hub import CommitOperationAdd, HfApi, ModelCard, ModelCardData, RepoUrl
from transformers.utils import CONFIG_NAME

from sgcm.configuration import JudgeConfig, PointerGeneratorConfig, SGCMConfig
from sgcm.configuration.remote_code import STUB_MODULE
from sgcm.modeling_sgcm.adapters import ADAPTER_CONFIG, ADAPTER_FOLDER, ADAPTER_WEIGHTS
from sgcm.training.cards import CARD_FILE, RECORD_FILE, has_edited_card, render_card

_REQUIRED = (CONFIG_NAME, "generation_config.json", f"{STUB_MODULE}.py", "tokenizer.json", "tokenizer_config.json")
_ADAPTER = (f"{ADAPTER_FOLDER}/{ADAPTER_CONFIG}", f"{ADAPTER_FOLDER}/{ADAPTER_WEIGHTS}")
_SHARD_INDEX = "model.safetensors.index.json"


def checkpoint_files(folder: Path) -> list[str]:
    """The files that make up the checkpoint, apart from its card."""
    if (folder / ADAPTER_CONFIG).exists():
        raise ValueError(f"{folder} is a snapshot of a LoRA run. Publish the finished run's output folder.")
    if not (folder / CONFIG_NAME).is_file():
        raise FileNotFoundError(f"{folder} is not a checkpoint: it has no {CONFIG_NAME}.")
    config = json.loads((folder / CONFIG_NAME).read_text(encoding="utf-8"))
    is_judge = config.get("model_type") == JudgeConfig.model_type
    if not is_judge and config.get("model_type") not in (SGCMConfig.model_type, PointerGeneratorConfig.model_type):
        raise ValueError(f"{folder} holds a model of type {config.get('model_type')!r}, not one of sgcm's.")
    if config.get("base_model_name"):
        weights = list(_ADAPTER)
    elif (folder / _SHARD_INDEX).exists():
        weights = [_SHARD_INDEX, *sorted(path.name for path in folder.glob("model-*.safetensors"))]
    else:
        weights = ["model.safetensors"]
    required = (CONFIG_NAME,) if is_judge else _REQUIRED
    if missing := [name for name in (*required, *weights) if not (folder / name).is_file()]:
        raise FileNotFoundError(f"{folder} lacks {', '.join(missing)}. Save both the model and its tokenizer there.")
    return [*required, *weights, *[RECORD_FILE] * (folder / RECORD_FILE).exists()]


@dataclass(frozen=True)
class Destination:
    repo_id: str
    private: bool = False
    token: str | None = field(default=None, repr=False)
    branch: str | None = None  # default: main

    def open(self, licence: str | None = None) -> RepoUrl:
        """Create the repository and the branch if need be. This fails for the reasons that an upload would."""
        if licence:
            try:
                ModelCard(f"---\n{ModelCardData(license=licence).to_yaml()}\n---\n").validate()
            except ValueError as error:
                raise ValueError(f"The Hub does not know the licence {licence!r}. {error}") from None
        api = HfApi(token=self.token)
        repo = api.create_repo(self.repo_id, private=self.private or None, exist_ok=True)
        api.auth_check(repo.repo_id, write=True)  # creating passes for any repository that can be read
        if self.private and not api.model_info(repo.repo_id).private:
            raise ValueError(
                f"{repo.repo_id} exists and is public. Make it private on the Hub, or choose another name."
            )
        if self.branch:
            api.create_branch(repo.repo_id, branch=self.branch, exist_ok=True)
        return repo

    def publish(self, folder: Path) -> str:
        """Upload in one commit, and return the address. A card that someone edited goes up as it is."""
        additions = [CommitOperationAdd(name, folder / name) for name in checkpoint_files(folder)]
        repo = self.open()
        card = (
            folder / CARD_FILE if has_edited_card(folder) else render_card(folder, repo.repo_id, self.branch).encode()
        )
        HfApi(token=self.token).create_commit(
            repo.repo_id,
            [*additions, CommitOperationAdd(CARD_FILE, card)],
            commit_message="Upload checkpoint",
            revision=self.branch,
        )
        return f"{repo}/tree/{self.branch}" if self.branch else str(repo)
