"""Holds the code to docs/architecture.md."""

import ast
import re

from tests.support import ROOT

PACKAGES = re.findall(r"(?m)^\| `(sgcm[\w.]+)` \|", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"))
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
    for top in ("sgcm", "sgcm_cli")
    for path in (ROOT / top).rglob("*.py")
    if path.name != "load_sgcm.py" and path != ROOT / "sgcm/__init__.py"  # it gathers the public names
}


def package_of(module):
    return next((package for package in PACKAGES if f"{module}.".startswith(f"{package}.")), None)


def own_imports(source):
    """Each imported name of ours, and whether the import is inside a function or a condition."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "A relative import would escape this test."
            names = (f"{node.module}.{one.name}" if hasattr(node, "module") else one.name for one in node.names)
            yield from ((name, node not in tree.body) for name in names if name.startswith("sgcm"))


def test_the_table_lists_every_package_and_no_other():
    assert {package_of(module) or module for module in SOURCES} == set(PACKAGES)


def test_a_package_imports_only_from_those_above_it():
    place = {package: at for at, package in enumerate([*PACKAGES, None])}
    downward = [
        (module, name, is_lazy)
        for module, source in SOURCES.items()
        for name, is_lazy in own_imports(source)
        if place[package_of(name)] > place[package_of(module)]
    ]
    assert downward == [("sgcm.modeling_sgcm.model", "sgcm.runtime.generation", True)]


def test_only_the_runtime_uses_torchs_private_parts():
    users = {
        package_of(module) for module, source in SOURCES.items() if re.search(r"torch\.(ops|_)|\._version\b", source)
    }
    assert users == {"sgcm.runtime"}


def test_the_model_and_the_pipeline_stay_short():
    def lines(prefix):
        return sum(source.count("\n") for module, source in SOURCES.items() if module.startswith(prefix))

    assert 0 < lines("sgcm.modeling_sgcm.") < 500
    assert 0 < lines("sgcm.pipelines.question_generation") < 150
