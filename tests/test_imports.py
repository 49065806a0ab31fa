"""No module is in a circle of imports, for types or inside a function either."""

import re
from graphlib import TopologicalSorter
from pathlib import Path
from pkgutil import resolve_name

import grimp

from narrator_desk.ui import features


def test_the_modules_can_be_put_in_an_order_in_which_each_imports_only_earlier_ones():
    graph = grimp.build_graph("narrator_desk", cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_whatever_a_feature_imports_by_name_exists():
    source = "".join(e.read_text("utf-8") for e in Path(features.__file__).parents[1].rglob("*.py"))
    paths = set(re.findall(r'"(\w+(?:\.\w+)+:\w+)"', source))
    assert len(paths) > 25
    assert all(callable(resolve_name(f"{features.__name__}.{path}")) for path in paths)
