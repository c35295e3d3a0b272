"""Ten minutes of a class, to show whether a worker's memory stays flat."""

from benchmarks import changes
from benchmarks.load import classroom, heading
from tests.servers import Server


def mixed(random):
    return (changes.heavy if random.random() < 0.02 else changes.light)(random)


def main():
    heading()
    with Server() as server:
        for minute in range(1, 11):
            classroom(server, f"minute {minute}: 100 students, 2% heavy", 100, 60, mixed)
