"""Write the pages' types from the API's declared replies. With --check, fail if they are stale."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi.openapi.utils import get_openapi

from hazard.web.app import ROUTERS

TYPES = Path("src/hazard/pages/shared/replies.d.ts")


def main() -> int:
    """Run openapi-typescript on the schemas alone, since the pages have no use for the paths."""
    routes = [route for router in ROUTERS for route in router.routes]
    document: object = {**get_openapi(title="Hazard", version="1", routes=routes), "paths": {}}
    with TemporaryDirectory() as folder:
        source = Path(folder, "openapi.json")
        source.write_text(json.dumps(_without_prose(document)), encoding="utf-8")
        command = ["npx", "--no", "--", "openapi-typescript", str(source), "-o", str(TYPES)]
        options = ["--root-types", "--root-types-no-schema-prefix", *sys.argv[1:]]
        if subprocess.run([*command, *options], check=False).returncode:
            print("The pages' types are stale, or could not be made. Run: make page-types")
            return 1
    return 0


def _without_prose(value: object) -> object:
    """Drop titles and descriptions, which would treble the file, but not keys of those names."""
    if isinstance(value, list):
        return [_without_prose(each) for each in value]
    if not isinstance(value, dict):
        return value
    prose = {key for key in ("title", "description") if isinstance(value.get(key), str)}
    return {key: _without_prose(each) for key, each in value.items() if key not in prose}


if __name__ == "__main__":
    sys.exit(main())
