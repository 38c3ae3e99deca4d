"""Deals puzzles, has a model answer them, and prints how it did: grade.py [PATH OF BOT24]"""

import collections
import json
import subprocess
import sys
from collections.abc import Iterable
from typing import Any

BOT24 = sys.argv[1] if len(sys.argv) > 1 else "bot24"
Line = dict[str, Any]


def bot24(*arguments: str, lines: Iterable[Line] = ()) -> list[Line]:
    text = "".join(json.dumps(line) + "\n" for line in lines)
    done = subprocess.run(
        [BOT24, *arguments, "--json"], input=text, capture_output=True, encoding="utf-8", check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def ask_model(numbers: list[int], target: int) -> str:
    """Call your model here. This one adds the numbers up, or cheats if they are too large."""
    formula = "+".join(map(str, numbers)) if sum(numbers) <= target else "1*2*3*4"
    return f"Let me think. <answer>{formula}</answer>"


puzzles = bot24("deal", "--count", "1000", "--seed", "1")
answers = [{**one, "answer": ask_model(one["numbers"], one["target"])} for one in puzzles]
grades = bot24("check", "-", lines=answers)
for reason, count in collections.Counter(one.get("reason", "correct") for one in grades).items():
    print(reason, count)
