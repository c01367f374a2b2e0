"""A Kattis output validator: check.py INPUT ANSWER FEEDBACK_FOLDER < OUTPUT.

It exits 42 to accept and 43 to reject. Any other ending withholds the grade.
"""

import re
import sys
from pathlib import Path

ACCEPT, REJECT = 42, 43


def find_mistake(numbers: list[int], target: int, has_pair: bool, words: list[bytes]) -> str:
    """Returns a sentence for the student, which is empty if the output is right."""
    if words == [b"none"]:
        return "you printed none, but there is a pair" if has_pair else ""
    # The output may be anything at all, so check it before converting it.
    if len(words) != 2 or not all(re.fullmatch(rb"[0-9]{1,9}", word) for word in words):
        return "print two positions, or none"
    first, second = (int(word) for word in words)
    if not (1 <= first <= len(numbers) and 1 <= second <= len(numbers)):
        return f"positions go from 1 to {len(numbers)}"
    if first == second:
        return f"you used position {first} twice"
    total = numbers[first - 1] + numbers[second - 1]
    if total != target:
        return f"positions {first} and {second} add up to {total}, not {target}"
    if not has_pair:
        raise ValueError("the output is a right pair, but the reference output says none")
    return ""


def main() -> int:
    case, answer, feedback = (Path(argument) for argument in sys.argv[1:4])
    _count, target, *numbers = (int(word) for word in case.read_bytes().split())
    has_pair = answer.read_bytes().split() != [b"none"]
    mistake = find_mistake(numbers, target, has_pair, sys.stdin.buffer.read().split())
    if mistake:
        (feedback / "teammessage.txt").write_text(mistake)
    return REJECT if mistake else ACCEPT


if __name__ == "__main__":
    sys.exit(main())
