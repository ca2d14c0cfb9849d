"""Times a frame like `scroller` through SDL2's 16-bit software blits.

Prints `scroller`, a tab, and the mean nanoseconds of one `Surface.blits` call. The lists of blits
are made beforehand, so that next to none of the time is Python's.
"""
import os
import random
import time

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
import pygame

WIDTH, HEIGHT, SIDE, FRAMES = 320, 240, 16, 120
CLEAR = (255, 0, 255)
COLORS = [(16 * n + 16, 240 - 16 * n, n % 4 * 80) for n in range(15)]


def square(shows):
    surface = pygame.Surface((SIDE, SIDE), depth=16)
    for y in range(SIDE):
        for x in range(SIDE):
            surface.set_at((x, y), random.choice(COLORS) if shows(x, y) else CLEAR)
    return surface


def cells(camera):
    for row in range(HEIGHT // SIDE):
        for column in range(camera // SIDE, (camera + WIDTH - 1) // SIDE + 1):
            yield column, row, (column * SIDE - camera, row * SIDE)


def mean_nanoseconds(flags):
    tiles = [square(lambda x, y: True) for _ in range(64)]
    disc = square(lambda x, y: (2 * x + 1 - SIDE) ** 2 + (2 * y + 1 - SIDE) ** 2 <= (SIDE - 2) ** 2)
    disc.set_colorkey(CLEAR, flags)
    frames = [
        [(tiles[(column * 7 + row * 13) % 64], at) for column, row, at in cells(tick)]
        + [(disc, at) for column, row, at in cells(2 * tick) if (column + row) % 3 == 0]
        + [(disc, (10 + n * 37 % 280, 5 + n * 53 % 210)) for n in range(32)]
        for tick in range(FRAMES)
    ]
    screen = pygame.Surface((WIDTH, HEIGHT), depth=16)
    screen.blits(frames[0], False)
    start = time.perf_counter_ns()
    for blits in frames:
        screen.blits(blits, False)
    return (time.perf_counter_ns() - start) // FRAMES


pygame.display.init()
print("scroller", min(mean_nanoseconds(flags) for flags in (0, pygame.RLEACCEL) * 3), sep="\t")
