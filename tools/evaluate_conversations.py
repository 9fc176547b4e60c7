"""Plays people's own sentences to the end of their tasks, with the players in data/conversations.

    python tools/evaluate_conversations.py [SHARED] [--part "held back"] [--show]

The held-back part was never read, fitted on or tuned on, so its failures are never shown. Exits 1 when one of
its figures is past its bound.
"""

import argparse
import json
import runpy
import sys
import tempfile
from pathlib import Path

from reader.splits import PARTS, bot_part, caller_part

# A little short of what docs/figures.md gives, so that a real fall is caught.
AT_LEAST = {"right": 85, "clean": 77, "precision": 93, "recall": 94}
AT_MOST = {"wrong value": 6.5}


def conversations(folder: Path, part: str, router: str, show: bool) -> dict[str, float]:
    data = json.loads((folder / "conversations.json").read_text("utf-8"))
    data["bots"] = [bot | {"router": router} for bot in data["bots"] if bot_part(bot["name"]) == part]
    return _measured(runpy.run_path(str(folder / "play.py"))["measure"], json.dumps(data), show)


def callers(folder: Path, part: str, router: str, show: bool) -> dict[str, float]:
    lines = (folder / "answers_restaurant.jsonl").read_text("utf-8").splitlines()
    kept = (line for line in lines if caller_part(json.loads(line)["text"]) == part)
    measure = runpy.run_path(str(folder / "fill.py"))["measure"]
    bot_for = measure.__globals__["bot_for"]
    measure.__globals__["bot_for"] = lambda asked: bot_for(asked) | {"router": router}
    return _measured(measure, "\n".join(kept), show)


def _measured(measure, cases: str, show: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cases")
        path.write_text(cases, "utf-8")
        return measure(path, show)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "shared", nargs="?", type=Path, default=Path(__file__).resolve().parents[2] / "shared"
    )
    parser.add_argument("--part", choices=PARTS, action="append")
    parser.add_argument("--router", choices=("semantic", "lexical"), default="semantic")
    parser.add_argument("--show", action="store_true", help="print each failure")
    options = parser.parse_args()
    folder, passed = options.shared / "data" / "conversations", True
    for part in options.part or PARTS:
        show = options.show and part != "held back"
        figures = conversations(folder, part, options.router, show) | callers(
            folder, part, options.router, show
        )
        print(f"{part}: {', '.join(f'{name} {figure}' for name, figure in figures.items())}", flush=True)
        if part == "held back" and options.router == "semantic":
            passed &= all(figures.get(name, 0) >= bound for name, bound in AT_LEAST.items())
            passed &= all(figures.get(name, 0) <= bound for name, bound in AT_MOST.items())
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
