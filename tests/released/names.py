"""The names that a program can use: in Python, on the command line and in requests."""

import inspect
import re
from collections.abc import Callable
from enum import Enum
from typing import get_args, get_origin

import hazard
from hazard import analysis, exact
from tests.released import running

MODULES = {
    "hazard": hazard,
    "hazard.events": hazard.events,
    "hazard.moves": hazard.moves,
    "hazard.players": hazard.players,
    "hazard.exact": exact,
    "hazard.analysis": analysis,
}


def python():
    # Some attributes exist only on an instance.
    instances = [hazard.Game(), hazard.HazardError("", ""), hazard.FileError("", "", "")]
    for prefix, module in MODULES.items():
        for export in module.__all__:
            name, value = f"python {prefix}.{export}", getattr(module, export)
            if inspect.isclass(value):
                yield from _class(name, value, [e for e in instances if type(e) is value])
            elif get_origin(value) is Callable:
                yield name, "type"
            elif options := get_args(value):
                yield name, "union"
                yield from ((f"{name} {option.__name__}", "included") for option in options)
            else:
                yield from _value(name, value)
    yield from _handed_out()


def commands():
    listed = running.hazard("--help").partition("Commands:")[2]
    for command in ["", *re.findall(r"(?m)^  (\S+)", listed)]:
        name, text = f"command hazard {command}".strip(), running.hazard(*command.split(), "--help")
        yield name, "command"
        arguments = text.partition("\nArguments:")[2].partition("\nOptions:")[0]
        for at, (_, about) in enumerate(_entries(arguments)):
            yield f"{name} argument-{at}", _need(about)
        for head, about in _entries(text.partition("\nOptions:")[2].partition("\nCommands:")[0]):
            *_, last = words = head.replace(",", " ").split()
            kind = "switch" if last.startswith("-") else "takes a value"
            yield from ((f"{name} {w}", f"{kind}, {_need(about)}") for w in words if w[0] == "-")


def routes(openapi):
    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            name = f"route {method.upper()} {route_of(path)}"
            yield name, "route"
            for each in operation.get("parameters", ()):
                if each["in"] == "query":
                    yield from _key(f"{name} ?{each['name']}", each["schema"], each.get("required"))
            if body := operation.get("requestBody"):
                yield f"{name} body", "required" if body.get("required") else "optional"
                model = re.search(r"#/components/schemas/([\w-]+)", str(body))[1]
                schema = openapi["components"]["schemas"][model]
                for key, each in schema["properties"].items():
                    yield from _key(f"{name} body.{key}", each, key in schema.get("required", ()))


def route_of(path):
    """A path or its template, with {} for each part that varies."""
    return re.sub(r"(?<=/)(\{\w+\}|[0-9a-f]{32}|\d+)", "{}", path)


def _class(name, cls, instances):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("hazard.")]
    yield name, "class"
    for base in cls.__mro__[1:-1]:
        if any(base.__name__ in m.__all__ for m in MODULES.values()) or base in (Exception, str):
            yield f"{name} {base.__name__}", "base class"
    if not issubclass(cls, Enum | Warning):
        yield from _parameters(name, cls)
    members = {m for base in ours for m in (*vars(base), *inspect.get_annotations(base))}
    for member in members.union(*map(vars, instances)):
        if not member.startswith("_"):
            yield from _value(f"{name}.{member}", getattr(cls, member, None), cls)


def _value(name, value, owner=None):
    if inspect.ismodule(value):
        yield name, "module"
    elif inspect.isfunction(value) or inspect.ismethod(value):
        static = inspect.getattr_static(owner, name.rpartition(".")[2]) if owner else None
        on_instance = inspect.isfunction(static)
        yield name, "method" if on_instance else "function"
        yield from _parameters(name, value, skip=on_instance)
    elif isinstance(value, Enum):
        yield name, f"equals {value.value!r}"
    else:
        yield name, "attribute"


def _parameters(name, function, skip=0):
    for at, each in enumerate(list(inspect.signature(function).parameters.values())[skip:]):
        if each.name.startswith("_"):
            continue
        need = "required" if each.default is each.empty else f"default {each.default!r}"
        named = f"{name} ({each.name})"
        yield {
            each.POSITIONAL_ONLY: (named, f"position {at}, {need}"),
            each.POSITIONAL_OR_KEYWORD: (named, f"position {at} or keyword, {need}"),
            each.KEYWORD_ONLY: (named, f"keyword, {need}"),
            each.VAR_POSITIONAL: (f"{name} (*)", f"from position {at}"),
            each.VAR_KEYWORD: (f"{name} (**)", "any keyword"),
        }[each.kind]


def _handed_out():
    """The documented members of results whose classes are not exported."""
    check = exact.check_dice([(1, 2), (6, 4)])
    flat = analysis.ruin(purse=1, goal=2, stake=1)
    best = analysis.best_play(purse=1, goal=2)
    for name, value, members in (
        ("exact.DiceCheck.dice[]", check.dice[0], "counts chi2 p"),
        ("exact.DiceCheck.pooled", check.pooled, "counts chi2 p"),
        ("exact.DiceCheck.mains[]", check.mains[7], "win fair"),
        ("analysis.FlatPlay.venture", flat.venture, "rules dice purse goal"),
        ("analysis.BestPlay.venture", best.venture, "rules dice purse goal"),
    ):
        for member in members.split():
            if hasattr(value, member):
                yield f"python hazard.{name}.{member}", "attribute"


def _entries(section):
    """Each flag or argument in a section of --help, with its description on one line."""
    for entry in re.split(r"\n  (?=\S)", section)[1:]:
        head, *about = re.split(r"\s{2,}", entry.strip())
        yield head, " ".join(about)


def _need(about):
    if default := re.search(r"\[default: ([^];]*)", about):
        return f"default {default[1]}"
    return "required" if "required]" in about else "optional"


def _key(name, schema, required):
    default = schema.get("default")
    yield name, "required" if required else "optional" if default is None else f"default {default}"
    for option in schema.get("anyOf", [schema]):
        yield from ((f"{name} {each}", "accepted") for each in option.get("enum", [option["type"]]))
