"""Build the app, a folder of static files, in `dist/app` or the folder given."""

import json
import re
import shutil
import subprocess
from argparse import ArgumentParser
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import charset_normalizer
from PIL import Image, ImageDraw

from tools import licences

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "src/hazard"
PYODIDE = ROOT / "node_modules/pyodide"
PAGES = {"index": "front", "table": "table", "odds": "odds", "card": "card"}
GROUND, BAIZE, CREAM, INK = "#1f140d", "#17523a", "#fbf4e2", "#2a1c10"
ICONS = (192, 512)


def build(target: Path) -> str:
    """Write the app, and give the name of this build, which is a hash of its files."""
    with TemporaryDirectory() as scratch:
        files = Path(scratch, "files")
        _pages(files)
        (files / "licences.html").write_text(licences.as_page(), encoding="utf-8")
        _runtime(files / "runtime", Path(scratch))
        return assemble(files, target)


def assemble(files: Path, target: Path) -> str:
    """Put these files under their hash, where no other build's can be taken for them."""
    paths = sorted(path for path in files.rglob("*") if path.is_file())
    name = sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
    if (target / "index.html").exists() and not (target / "NOTICE.txt").exists():
        raise SystemExit(f"{target} holds another site; name another folder")
    for earlier in target.glob("*/runtime/python.zip"):
        shutil.rmtree(earlier.parents[1])
    shutil.copytree(files, target / name)
    for size in ICONS:
        _icon(size).save(target / f"icon-{size}.png")
    (target / "manifest.webmanifest").write_text(json.dumps(_manifest(), indent=2))
    kept = ["./", "manifest.webmanifest", *(f"icon-{size}.png" for size in ICONS)]
    kept += [f"{name}/{path.relative_to(files).as_posix()}" for path in paths]
    for file in ("index.html", "service-worker.js"):
        shutil.copy(files / "static/app" / file.replace("index", "shell"), target / file)
        _fill(target / file, BUILD=name, FILES=" ".join(kept))
    (target / "NOTICE.txt").write_text(licences.as_text(), encoding="utf-8")
    return name


def _pages(files: Path) -> None:
    """The server's pages, as files in one folder, with the app's scripts ahead of their own."""
    left_out = shutil.ignore_patterns(
        "*.d.ts", "card.html", "odds.html", "table.html", "index.html"
    )
    shutil.copytree(SOURCE / "pages", files / "static", ignore=left_out)
    for source, page in PAGES.items():
        html = (SOURCE / f"pages/{source}.html").read_text(encoding="utf-8")
        html = html.replace('<base href="../">', "").replace('href="./"', 'href="front"')
        html = re.sub(r'href="(\w+)"', r'href="\1.html"', html)
        scripts = [n for n in ("seam", page) if (files / f"static/app/{n}.js").exists()]
        styles = ["app/pages", *["table/review"] * (page == "front")]
        tags = [f'<link rel="stylesheet" href="static/{name}.css">' for name in styles]
        tags += [f'<script type="module" src="static/app/{name}.js"></script>' for name in scripts]
        html = html.replace("<script", "".join(tags) + "<script", 1)
        (files / f"{page}.html").write_text(html, encoding="utf-8")


def _runtime(runtime: Path, scratch: Path) -> None:
    left_out = shutil.ignore_patterns(
        "analysis", "cli", "web", "pages", "__pycache__", "__main__.py"
    )
    shutil.copytree(SOURCE, scratch / "hazard", ignore=left_out)
    shutil.copytree(Path(charset_normalizer.__file__).parent, scratch / "charset_normalizer")
    tools = ROOT / "tools"
    subprocess.run(
        ["node", tools / "in_pyodide.mjs", tools / "pack_python.py", scratch], check=True
    )
    runtime.mkdir()
    fetched = [scratch / "python.zip", PYODIDE / "pyodide.asm.wasm", PYODIDE / "pyodide-lock.json"]
    for file in (*fetched, PYODIDE / "pyodide.asm.mjs"):
        shutil.copy(file, runtime)
    shutil.copy(PYODIDE / "pyodide.mjs", runtime / "pyodide.js")
    size = sum(file.stat().st_size for file in fetched)
    _fill(runtime.parent / "static/app/worker.js", RUNTIME_BYTES=str(size))


def _fill(file: Path, **values: str) -> None:
    text = re.sub(r"\{\{([A-Z_]+)}}", lambda gap: values[gap[1]], file.read_text(encoding="utf-8"))
    file.write_text(text, encoding="utf-8")


def _manifest() -> dict[str, object]:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in ICONS
    ]
    colours = {"background_color": GROUND, "theme_color": GROUND}
    return {"name": "Hazard", "start_url": "./", "display": "standalone", "icons": icons, **colours}


def _icon(size: int) -> Image.Image:
    """A five on the baize, drawn large and shrunk to smooth its edges."""
    icon = Image.new("RGB", (2000, 2000), BAIZE)
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((450, 450, 1550, 1550), 190, CREAM)
    for x, y in ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)):
        pen.circle((1000 + 280 * x, 1000 + 280 * y), 100, INK)
    return icon.rotate(12, fillcolor=BAIZE).resize((size, size), Image.Resampling.LANCZOS)


if __name__ == "__main__":
    parser = ArgumentParser(description="Build the app that needs no server.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("dist/app"))
    folder = parser.parse_args().folder
    print(f"Build {build(folder)} is in {folder}.")
    if missing := [work.name for work in licences.works() if not work.text]:
        print(f"No installed package has the licence text of: {'; '.join(missing)}.")
