"""A small plot as SVG. Unlike a Plotly figure, it is quick enough to follow a slider."""

from collections.abc import Sequence
from html import escape
from math import ceil, floor, log10

WIDTH, LEFT, TOP, BOTTOM = 360, 34, 20, 34
LABEL_HEIGHT = 14
Point = tuple[float, float]


class SmallPlot:
    """`style` is a colour's class in cards.css: ours, optimum, chosen or other."""

    def __init__(self, points: Sequence[Point], height: int = 176, right: int = 72) -> None:
        """It has room for `points`, and `right` pixels more for the lines' names."""
        xs, ys = zip(*points, strict=True)
        self._xs: tuple[float, float] = min(xs), max(xs)
        self._ys: tuple[float, float] = min(ys), max(ys)
        self._right, self._bottom = WIDTH - right, height - BOTTOM
        self._parts: list[str] = []
        self._names: list[tuple[float, float, str, str]] = []

    def _x(self, x: float) -> float:
        low, high = self._xs
        return round(LEFT + (self._right - LEFT) * (x - low) / (high - low or 1), 1)

    def _y(self, y: float) -> float:
        low, high = self._ys
        return round(self._bottom - (self._bottom - TOP) * (y - low) / (high - low or 1), 1)

    def _corners(self, points: Sequence[Point]) -> str:
        return " ".join(f"{self._x(x)},{self._y(y)}" for x, y in points)

    def line(self, points: Sequence[Point], style: str, name: str = "") -> None:
        self._parts.append(f'<polyline class="cs-{style}" points="{self._corners(points)}"/>')
        if name and points:
            self._names.append((self._y(points[-1][1]), self._x(points[-1][0]), name, style))

    def area(self, points: Sequence[Point]) -> None:
        self._parts.insert(0, f'<polygon class="cs-band" points="{self._corners(points)}"/>')

    def dot(self, point: Point, style: str, attributes: str = "") -> None:
        place = f'cx="{self._x(point[0])}" cy="{self._y(point[1])}"'
        self._parts.append(f'<circle class="cs-{style}" {place} r="3.6" {attributes}/>')

    def upright(self, at: float, low: float, high: float, name: str) -> None:
        """The chosen length, in its band."""
        bottom, top = self._ys
        self.area([(low, bottom), (high, bottom), (high, top), (low, top)])
        self.line([(at, bottom), (at, top)], "chosen")
        self._parts.append(_text(self._x(at), TOP - 6, name, "middle", "chosen"))

    def svg(self, title: str, x_title: str, x_ticks: dict[float, str] | None = None) -> str:
        axes = [_text(self._right, self._bottom + 31, x_title, "end")]
        for x, label in (x_ticks or _ticks(*self._xs, least_step=1)).items():
            axes.append(_text(self._x(x), self._bottom + 16, label, "middle"))
        for y, label in _ticks(*self._ys).items():
            axes.append(f'<path class="cs-grid" d="M{LEFT} {self._y(y)}H{self._right}"/>')
            axes.append(_text(LEFT - 6, self._y(y) + 4, label, "end"))
        names, highest = [], 0.0
        for y, x, name, style in sorted(self._names):
            highest = max(y, highest + LABEL_HEIGHT)  # so that none overlap
            names.append(_text(x + 8, highest + 4, name, "start", style))
        box = f'viewBox="0 0 {WIDTH} {self._bottom + BOTTOM}"'
        content = "".join([*axes, *self._parts, *names])
        return f'<svg class="cs-plot" {box} role="img" aria-label="{escape(title)}">{content}</svg>'


def _text(x: float, y: float, text: str, anchor: str, style: str = "other") -> str:
    return f'<text class="cs-{style}" x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'


def _ticks(low: float, high: float, least_step: float = 1e-3) -> dict[float, str]:
    """Two to five round values."""
    rough = max((high - low) / 4.5, least_step)
    power = 10.0 ** floor(log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    values = (round(n * step, 6) for n in range(ceil(low / step), floor(high / step) + 1))
    return {value: f"{value:g}" for value in values}
