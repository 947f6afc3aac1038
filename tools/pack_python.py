"""Pack the modules that the app uses as `python.zip`, compiled so that it starts sooner.

This runs in Pyodide, whose Python is the one that must read them. `hazard` and
`charset_normalizer` are in the working directory.
"""

import ast
import marshal
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# The standard library's functions import these for things that the app never does.
UNUSED = {"argparse", "doctest", "email", "http", "pdb", "pickle", "pydoc", "shutil", "tarfile"}
UNUSED |= {"unittest", "zipfile", "_pyrepl", "_pydatetime", "_pydecimal", "micropip", "xml"}
CODECS = ("ascii", "cp437", "cp1252", "latin_1", "utf_8_sig", "utf_16", "utf_32", "unicode_escape")
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # No source to check against.


def sources() -> dict[str, str]:
    """The source of each module that has been imported, by its path in an archive."""
    found = {}
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if spec and spec.name == name and spec.has_location:
            path = name.replace(".", "/") + "/__init__" * hasattr(module, "__path__")
            found[path] = spec.loader.get_source(name)
    return found


def imports(source: str) -> Iterator[str]:
    """The modules that some code names, even within its functions."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def main() -> None:
    """Import all that the app does, and whatever that may import as it runs."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, ".")
    for module in pkgutil.walk_packages(["hazard"], "hazard."):
        if module.name in ("hazard.report.drawing", "hazard.report.terminal"):
            continue  # They need Matplotlib and Rich.
        import_module(module.name)
    for name in (*CODECS, "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"):
        import_module(f"encodings.{name}")
    for source in sources().values():
        for name in imports(source):
            if name.partition(".")[0] not in UNUSED:
                with suppress(ImportError):  # Many are for other systems.
                    import_module(name)
    with ZipFile("python.zip", "w") as archive:
        for path, source in sorted(sources().items()):
            # Pyodide reads its own docstrings.
            code = compile(source, f"{path}.py", "exec", optimize=0 if "pyodide" in path else 2)
            archive.writestr(ZipInfo(f"{path}.pyc"), HEADER + marshal.dumps(code), ZIP_DEFLATED, 9)
    print(f"Packed {Path('python.zip').stat().st_size:,} bytes of Python.")


if __name__ == "__main__":
    main()
