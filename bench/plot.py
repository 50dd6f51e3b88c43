"""plot.py TABLE.md PLOT.svg: draws the benchmark's table as bars."""

import sys
from html import escape
from pathlib import Path

WIDTH, LEFT, RIGHT, TOP, ROW, BAR = 760, 230, 110, 56, 36, 13
OURS, THEIRS = "#1f6feb", "#9aa4af"


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def bar(x: float, y: float, length: float, colour: str, label: str) -> str:
    shape = f'<rect x="{x:.0f}" y="{y:.0f}" width="{max(length, 1):.1f}" height="{BAR}" fill="{colour}"/>'
    return shape + text(x + length + 5, y + BAR - 2, label)


def main(table: str, plot: str) -> None:
    lines = [line for line in Path(table).read_text().splitlines() if line.startswith("|")]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:]]
    scale = (WIDTH - LEFT - RIGHT) / max(float(speed) for row in rows for speed in row[2:4] if speed)
    parts = [text(LEFT, 20, "Megabytes of module in a second, on one thread"), bar(LEFT, 30, BAR, OURS, "spvkit")]
    if any(row[3] for row in rows):
        parts.append(bar(LEFT + 90, 30, BAR, THEIRS, "SPIRV-Tools"))
    for index, (job, modules, ours, theirs, ratio) in enumerate(rows):
        y = TOP + ROW * index
        parts.append(text(LEFT - 8, y + BAR + 3, f"{job}, {modules}", "end"))
        parts.append(bar(LEFT, y, scale * float(ours), OURS, f"{ours} ({ratio})" if ratio else ours))
        if theirs:
            parts.append(bar(LEFT, y + BAR + 1, scale * float(theirs), THEIRS, theirs))
    Path(plot).write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{TOP + ROW * len(rows)}"'
        ' font-family="sans-serif" font-size="12">\n<rect width="100%" height="100%" fill="white"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
