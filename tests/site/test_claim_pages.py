"""A claim's test on the page: where it comes from, and what its names mean."""

import ast
import builtins
import re
import runpy
import shutil
from html import unescape

import pytest

from browser import lands
from catalogue import PAGES, ROOT, read_claims
from objects import the_line
from source import definitions

THEIRS = {*dir(builtins), "np", "st", "given"}  # the page of names says whose these are


@pytest.mark.parametrize("name", PAGES)
def test_no_name_in_a_shown_test_is_hidden(site, name):
    """Python itself says which names are global, and where each comes from."""
    path = ROOT / f"tests/claims/test_{name}.py"
    html = (site / f"claims/{name}.html").read_text("utf-8")
    tests = re.findall(r'<details class="folded claim-test".*?<pre>(.*?)</pre>', html, re.S)
    assert len(tests) == sum(claim.page == name for claim in read_claims().values())
    known = runpy.run_path(path)
    for test in tests:
        unlinked = unescape(re.sub(r"<.*?>", "", re.sub(r"<a .*?(@?)\w+</span></a>", r"\1_", test)))
        for function in ast.parse(unlinked).body:
            parts = list(ast.walk(function))
            names = [part for part in parts if isinstance(part, ast.Name)]
            own = {part.id for part in names if isinstance(part.ctx, ast.Store)}
            own |= {getattr(part, "arg", None) or getattr(part, "name", None) for part in parts}
            hidden = {part.id for part in names} - own - THEIRS - {"_"}
            for word in list(hidden):
                value = known[word]
                origin = getattr(value, "__module__", None) or getattr(value, "__name__", "")
                if origin in {"lsqref", "oracle", "statistics", "itertools", "math", "pytest"}:
                    hidden.remove(word)  # a module's own name, or a well-known function
            attributes = {part.attr for part in parts if isinstance(part, ast.Attribute)}
            assert not hidden and not attributes & (vars(the_line()).keys() - {"pi"})
        assert not re.search(r'>data</span><span class="o">\.</span><span', test)


def test_a_name_leads_to_its_definition(visit):
    with visit("claims/masking.html#equal-priors-test") as page:
        test = page.locator("#equal-priors-test")
        assert "mean" in test.get_by_role("link", name="x_bar").first.get_attribute("title")
        test.get_by_role("link", name="checked_fit").first.click()
        page.wait_for_url("**/helpers.html#*")
        page.evaluate("window.settled")
        assert lands(page) and page.inner_text(":target").startswith("def checked_fit(")
        page.locator(":target").get_by_role("link", name="with_ones").first.click()
        assert lands(page) and page.inner_text(":target").startswith("def with_ones(")


@pytest.mark.parametrize(
    ("path", "addition", "message"),
    [
        ("tests/claims/test_ridge.py", "def test_stray(): pass", "have no claim"),
        ("docs/claims/ridge.md", "## A\n\n:::{claim} a", "no test"),
        ("docs/claims/ridge.md", "## A\n\n:::{claim} gradient", "two claims"),
    ],
)
def test_claims_and_tests_must_pair_up(tmp_path, path, addition, message):
    for folder in "docs/claims", "tests/claims":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / path).open("a") as file:
        file.write(f"\n{addition}\n")
    with pytest.raises(ValueError, match=message):
        read_claims(tmp_path)


def test_the_solvers_page_shows_all_its_code():
    listed = re.findall(r"\{listing\} (\S+) (.*)", (ROOT / "docs/solver.md").read_text("utf-8"))
    shown = {(ROOT / path, name) for path, names in listed for name in names.split()}
    defined = {(p, name) for p in ROOT.glob("lsqref/_solver/*.py") for name in definitions(p)}
    assert {name for _, name in defined - shown} == {"Solutions"}
