"""Installs the wheel, the sdist and the git repository outside the checkout, and uses each."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.servers import Service

ROOT = Path(__file__).parents[1]


def check(name, requirement, folder):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pip = [folder / "bin/pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "-c", ROOT / "requirements.lock", requirement], check=True, cwd=folder)
    with Service(folder / "run", command=[folder / "bin/eightoff"]) as service:
        assert service.call("/hint?deal=2026").json["kind"] == "winning"
        assert service.call("/deal?deal=1").json["par"] == 78
        assert service.call("/players", {"name": "Player one"}).status == 201
        for path in ("/", "/docs", "/openapi.yaml"):
            assert service.call(path).status == 200, path
    print(f"{name}: serves a hint and the page")


if __name__ == "__main__":
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as scratch:
        dist = Path(scratch, "dist")
        # This builds the wheel from the sdist, so the sdist is known to be whole.
        build = [sys.executable, "-m", "build", "--outdir", dist, ROOT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        sources = {
            "wheel": next(dist.glob("*.whl")),
            "sdist": next(dist.glob("*.tar.gz")),
            "git": f"git+{ROOT.as_uri()}",
        }
        for name in sys.argv[1:] or sources:
            check(name, sources[name], Path(scratch, name))
