"""Every form that the templates hold, and everything that the views take by POST, read from their source."""

import ast
import inspect
import re
from itertools import count
from textwrap import dedent

from tests.access.walk import API, patterns

_POST_FORM = re.compile(
    r"""<form\b(?=[^>]*(?:\bmethod\s*=\s*["']?post|\bhx-post))"""
    r"""|<(?!form\b)\w+\b(?=[^>]*(?:\bformmethod\s*=\s*["']?post|\bhx-post))""",
    re.IGNORECASE,
)
_TEMPLATE_TAG = re.compile(r"\{%.*?%\}")
_READS_A_POST = re.compile(r"@action\b|POST|\.(form|asked|pressed)\(")


def _forms(template, source):
    """Each form's name, such as "desk/entry.html 2" for the second there, and where its tag's name ends."""
    plain = _TEMPLATE_TAG.sub(lambda tag: " " * len(tag[0]), source)
    return [(f"{template} {n}", found.end()) for n, found in zip(count(1), _POST_FORM.finditer(plain))]


def marked(template, source):
    """The template with each form's name in its tag, so that a page shows where its forms came from."""
    for name, at in reversed(_forms(template, source)):
        source = f'{source[:at]} data-source="{name}"{source[at:]}'
    return source


def forms_under(folder):
    return {
        name
        for file in folder.rglob("*.html")
        for name, _at in _forms(file.relative_to(folder).as_posix(), file.read_text(encoding="utf-8"))
    }


def plain_route(route):
    return "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", route)


def _global_names(source):
    """The names that a function reads and does not bind itself."""
    nodes = list(ast.walk(ast.parse(source)))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return {name.id for name in names} - arguments - assigned


def _source_of(function, seen):
    """A function's source, with that of the functions of its own module that it names."""
    seen.add(function)
    source = dedent(inspect.getsource(function))
    for name in _global_names(source):
        other = inspect.unwrap(function.__globals__.get(name))
        if inspect.isfunction(other) and other.__module__ == function.__module__ and other not in seen:
            source += _source_of(other, seen)
    return source


def _actions_in(source):
    """The values of `do` that a view asks about. `visit.form` with none named asks about "save"."""
    for call in ast.walk(ast.parse(source)):
        method = getattr(getattr(call, "func", None), "attr", None)
        if method in ("form", "asked", "pressed", "of"):
            arguments = [*call.args, *(one.value for one in call.keywords if one.arg == "action")]
            named = [one.value for one in arguments if isinstance(one, ast.Constant)]
            yield from named or ["save"] * (method == "form")


def posts(resolver=None):
    """Each page's route that takes a post, by itself and with each value of `do` that its view answers."""
    found = set()
    for route, view in patterns(resolver):
        if route.startswith((API, "admin/")):
            continue
        if hasattr(view, "view_class"):
            source, takes_posts = "", hasattr(view.view_class, "post")
        else:
            source = _source_of(inspect.unwrap(view), set())
            takes_posts = _READS_A_POST.search(source)
        if takes_posts:
            found |= {plain_route(route), *(f"{plain_route(route)} {do}" for do in _actions_in(source))}
    return found
