"""A value that the server has replaced goes on arriving until the browser has drawn the new one."""

from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from crosssum.settings import Budget


def script():
    import streamlit as st

    from crosssum.ui.page import start_page

    start_page("documents")
    st.button("Something else", key="else")


@pytest.fixture
def app(monkeypatch):
    """The user had moved η to -3, and the server has put it back."""
    monkeypatch.setattr("crosssum.ui.page._links", lambda name: None)
    app = AppTest.from_function(script, default_timeout=60).run()
    app.old = app.slider("eta").set_value(-3.0)._widget_state
    app.run().session_state.visit.change(eta=-0.5)
    return app.run()


def slider(app, name):
    return next(own for own in app.slider if own.key.partition("--")[0] == name)


def settings_after(app, *late):
    message = app._tree.get_widget_states()
    message.widgets.extend(late)
    return app._run(message).session_state.visit.settings


def test_the_user_may_choose_the_old_value_again(app):
    slider(app, "eta").set_value(-3.0)
    assert settings_after(app).eta == -3


def test_the_old_value_is_ignored_alone_and_beside_a_click_or_a_move(app):
    assert settings_after(app, app.old).eta == slider(app, "eta").value == -0.5
    app.button("else").click()
    slider(app, "d").set_value(0.9)
    settings = settings_after(app, app.old)
    assert (settings.eta, settings.d) == (-0.5, 0.9)


def test_a_value_is_still_old_after_a_second_replacement(app):
    app.session_state.visit.change(eta=-1.0)
    assert settings_after(app.run(), app.old).eta == -1


def test_a_box_that_is_gone_changes_nothing(app):
    app.session_state.visit.change(budget=Budget(5, "sentences"))
    box = app.run().number_input("limit")._widget_state
    app.session_state.visit.change(budget=None)
    assert settings_after(app.run(), box).budget is None


def test_an_undo_is_withdrawn_once_it_would_destroy_later_work(app):
    def has_undo():
        return any(button.label.startswith("Undo") for button in app.run().button)

    visit = app.session_state.visit
    visit.overrule(replace(visit.settings, d=0.1))
    assert has_undo()
    visit.try_edits(visit.settings.edits.ban(visit.cluster.places[5]))
    assert not has_undo()
