"""What the manual of release 0.1.0 told its readers to type still works."""

import re
import shlex
from pathlib import Path

import pytest
import transformers

import sgcm
from sgcm.training.arguments import PointerArguments, SGCMArguments, parse_recipe
from sgcm_cli.__main__ import main
from tests.support import PICNIC, ROOT, STORY, write_pdf

MANUAL = Path(__file__).with_name("programs.md").read_text(encoding="utf-8")
PAGES = dict(re.findall(r"(?ms)^## (\S+)\n(.*?)(?=^## |\Z)", MANUAL))
SHELL = "\n".join(re.findall(r"(?ms)^```sh\n(.*?)^```", MANUAL)).replace("\\\n", "")
COMMANDS = [shlex.split(line, comments=True) for line in SHELL.splitlines() if line]
OWN_COMMANDS = [words[1:] for words in COMMANDS if words[0] == "sgcm"]
PRINTED = {
    "README.md": r"Why did Zoë sell her kettle at the market\?\nZoë sold her kettle .*\nWer isst am Sonntag",
    "docs/asking.md": r"\{\"question\": .*\n\['Who .*\?'\]",
    "docs/evaluating.md": r"'rouge_l': \d",
    "docs/german.md": r"Wer isst am Sonntag Kuchen im Garten\? Die Kinder",
    "docs/quiz.md": r"False\n$",
    "model_cards/pointer-generator-de.md": r"Wo essen die Kinder am Sonntag Kuchen\? im Garten",
    "model_cards/sgcm-bart-base.md": r"Why did Zoë .*\? \[\{'text': 'Zoë sold",
}


@pytest.fixture
def readers_folder(make_quiz, ask_german, model_folder, tmp_path, monkeypatch):
    """With the files that the manual leaves to its reader. The shipped checkpoints are loaded once for all tests."""
    monkeypatch.chdir(tmp_path)
    for name in ("org/sgcm-bart-base", "org/another-sgcm", "runs/skill-sgcm"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).symlink_to(model_folder)
    story = "Ben sold the cow because he needed money for bread. His mother felt sad."
    write_pdf("chapter.pdf", "Water evaporates because the sun warms it. The vapour then condenses into clouds.")
    for name, text in {"story.txt": story, "text.txt": PICNIC, "rows.csv": f"context,answer\n{story},Ben\n"}.items():
        Path(name).write_text(text, encoding="utf-8")
    loaded = {sgcm.checkpoint("sgcm-bart-base"): make_quiz, sgcm.checkpoint("pointer-generator-de"): ask_german}
    load = transformers.pipeline

    def pipeline(task, model=None, **options):
        return loaded.get(model or sgcm.checkpoint("sgcm-bart-base")) or load(task, model, **options)

    monkeypatch.setattr("transformers.pipeline", pipeline)
    monkeypatch.setattr("sgcm.pipelines.loading.pipeline", pipeline)


@pytest.mark.filterwarnings("ignore:Found ")
@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if "```python" in text])
def test_a_pages_programs_run_and_print_what_it_says(page, readers_folder, capsys, monkeypatch):
    monkeypatch.setenv("RANK", "0")
    program = "\n".join(re.findall(r"(?ms)^```python\n(.*?)^```", PAGES[page])).replace(", ...])", "])")
    exec(f"import json, os\n{program}", {"text": STORY, "dataset": iter([{"context": STORY, "answer": "Ben"}])})
    assert re.search(PRINTED[page], capsys.readouterr().out)


@pytest.mark.parametrize("words", [words for words in OWN_COMMANDS if words[0] in ("ask", "qud")], ids=" ".join)
def test_a_command_that_asks_gives_questions(words, readers_folder, capsys):
    main(words)
    written = (
        Path(words[words.index("-o") + 1]).read_text(encoding="utf-8") if "-o" in words else capsys.readouterr().out
    )
    assert re.search(r"\w\?", written)


@pytest.mark.parametrize("words", [words for words in OWN_COMMANDS if words[0] not in ("ask", "qud")], ids=" ".join)
def test_the_other_commands_take_their_flags(words, monkeypatch):
    """They need data, a browser or the Hub, and are run by tests of their own."""
    started = []
    monkeypatch.setattr(f"sgcm_cli.{words[0]}.run", started.append)
    main(words)
    assert len(started) == 1


@pytest.mark.parametrize("words", [words for words in COMMANDS if "training/run_" in " ".join(words)], ids=" ".join)
def test_the_training_scripts_take_their_recipes_and_flags(words, monkeypatch):
    monkeypatch.chdir(ROOT)
    at = next(at for at, word in enumerate(words) if word.startswith("training/run_"))
    kind, default = (
        (PointerArguments, "german/pointer-generator-de") if "pointer" in words[at] else (SGCMArguments, "stories")
    )
    recipe = parse_recipe(words[at + 1 :], Path(f"training/recipes/{default}.yaml"), kind)
    assert Path(words[at]).is_file()
    assert {word[2:] for word in words[at:] if word.startswith("--")} <= set(recipe.settings)
