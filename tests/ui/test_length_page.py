"""The Length page's lines, and settings in words."""

from crosssum.pipeline import choose_length, run
from crosssum.settings import Budget, Settings
from crosssum.ui import strings
from crosssum.ui.length.curves import length_figure
from crosssum.ui.strings import settings_in_words
from crosssum.workspace.samples import prepared_sample


def test_the_chosen_length_and_a_fixed_budget_are_lines_of_the_figure():
    ferry = prepared_sample("ferry", "zh")

    def lines(budget):
        _band, *shapes = length_figure(ferry, Settings("lead", budget)).layout.shapes
        return [shape.x0 for shape in shapes]

    chosen, one = choose_length(ferry).budget.limit, Budget(1, "sentences")
    assert lines(None) == [chosen]
    assert lines(Budget(60)) == [chosen, 60]
    assert lines(one) == [chosen, run(ferry, Settings("lead", one)).size("chars")]


def test_settings_are_said_in_chinese_without_the_varied_ones(monkeypatch):
    monkeypatch.setattr(strings, "interface_language", lambda: "zh")
    said = settings_in_words(Settings(budget=Budget(80)), "zh", ["method", "d", "gamma", "alpha"])
    assert said == "摘要语言：中文；篇幅：80 字；η = -0.5；r = 1；局部搜索：开"
