import re
import subprocess

import pytest

from tests.readers.samples import FAULTS, converted
from tests.support import ROOT, run


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository of the working tree's own files, so that the test sees uncommitted changes too."""
    folder = tmp_path_factory.mktemp("repository")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", f"--git-dir={folder}/.git"]
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    subprocess.run([*git, f"--work-tree={ROOT}", "add", "--all"], check=True, cwd=ROOT)
    subprocess.run([*git, f"--work-tree={ROOT}", "commit", "--quiet", "--message=All files"], check=True, cwd=ROOT)
    subprocess.run([*git, "checkout", "--quiet", "--", "."], check=True, cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_the_first_example_runs(make_quiz, repository, source, tmp_path):
    if source == "wheel":
        run("-m", "build", "--outdir", tmp_path, repository)  # through the sdist, as for a release
        [package] = tmp_path.glob("*.whl")
    else:
        package = f"git+{repository.as_uri()}"
    run("-m", "pip", "install", "--no-deps", "--target", tmp_path / "site", package)
    example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    card = "import sgcm_cli.web.server\nfrom sgcm.training.cards import *\n"
    card += "[render_card(Path(checkpoint(one))) for one in SHIPPED]"
    files = [converted(tmp_path / f"a{suffix}") for suffix in (".docx", ".pptx", ".html")] + [
        FAULTS / "superscript.pdf"
    ]
    card += f"\nassert all('10' in sgcm.readers.read_document(one) for one in {list(map(str, files))})"
    done = run("-c", f"{example}{card}\nprint(sgcm.__file__)", env={"PYTHONPATH": str(tmp_path / "site")}, cwd=tmp_path)
    for folder in ("sgcm_cli/web/static", "sgcm_cli/exports"):
        own, installed = ({path.name for path in (root / folder).glob("*.*")} for root in (ROOT, tmp_path / "site"))
        assert own == installed
    assert done.stdout.startswith("Why did Zoë")
    assert done.stdout.endswith(f"{tmp_path}/site/sgcm/__init__.py\n")
