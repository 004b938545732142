"""Draws the README's chart from the first table of docs/performance.md."""

from html import escape
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
LEFT, WIDTH, ROW = 330, 330, 30


def headline():
    """Each job, its peer and the lead."""
    page = (DOCS / "performance.md").read_text("utf-8")
    table = next(block for block in page.split("\n\n") if block.startswith("|"))
    for line in table.splitlines()[2:]:
        job, peer, lead = (cell.strip().replace("`", "") for cell in line.split("|")[1:4])
        yield job, peer, float(lead)


def chart(rows):
    height, scale = 56 + ROW * len(rows), WIDTH / max(lead for _, _, lead in rows)
    yield f'<svg xmlns="http://www.w3.org/2000/svg" width="860" height="{height}"'
    yield ' font-family="sans-serif" font-size="14" fill="#222">'
    yield '<rect width="100%" height="100%" fill="white"/>'
    yield f'<text x="{LEFT}" y="28" font-weight="bold">Times as fast as the peer, on one core</text>'
    for index, (job, peer, lead) in enumerate(rows):
        top, length = 44 + ROW * index, round(lead * scale)
        yield f'<text x="{LEFT - 10}" y="{top + 15}" text-anchor="end">{escape(job)}</text>'
        yield f'<rect x="{LEFT}" y="{top}" width="{length}" height="20" fill="#1c5fd6"/>'
        yield f'<text x="{LEFT + length + 8}" y="{top + 15}">{lead:g}× {escape(peer)}</text>'
    yield "</svg>\n"


if __name__ == "__main__":
    (DOCS / "images/speed.svg").write_text("\n".join(chart(list(headline()))), "utf-8")
