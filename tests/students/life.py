"""The assignment, as a student would write it. The variable MISTAKE chooses what it gets wrong."""
import os
import sys
import time

MISTAKE = os.environ.get("MISTAKE")
if MISTAKE == "none, with a line editor":
    import readline


def is_alive(world, row, col):
    if min(row, col) < 0 and MISTAKE != "negative index":
        return 0
    try:
        return world[row][col]
    except IndexError:
        if MISTAKE == "raises":
            raise
        return 0


def step(world, into):
    survives = (2, 3, 4) if MISTAKE == "rule" else (2, 3)
    for row, cells in enumerate(world):
        for col, alive in enumerate(cells):
            count = sum(is_alive(world, row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1)) - alive
            into[row][col] = int(count in survives if alive else count == 3)


def show(world, tick):
    border = "+" + "-" * len(world[0]) + "+"
    rows = ["|" + "".join(" X"[cell] for cell in cells) + "|" for cells in world]
    print("\n".join(["\033[H\033[2J" + border, *rows, border + str(tick)]))


def main(seed, ticks="50"):
    world = [[int(cell) for cell in line.split()] for line in open(seed)]
    spare = [cells[:] for cells in world]
    tick = 0
    show(world, tick)
    while input("Continue? (y or n): " if tick else "Start? (y or n): ") == "y":
        for _ in range(int(ticks)):
            before = [cells[:] for cells in world]
            step(world, spare)
            world = spare if MISTAKE == "aliased" else [cells[:] for cells in spare]
            tick += 1
            show(world, tick)
            time.sleep(0.25)
            if world == before:
                return


main(*sys.argv[1:])
