import gc

from streamlit.testing.v1 import AppTest

from playground.app import widget_cleanup


def script():
    import weakref

    import streamlit as st

    from playground.app.widget_cleanup import forget_old_widgets

    class Held:
        def __call__(self):
            pass

    alive = st.session_state.setdefault("alive", weakref.WeakSet())
    alive.add(held := Held())
    st.session_state["runs"] = runs = st.session_state.get("runs", 0) + 1
    st.text_input("Stays", key="stays")
    st.toggle("Is made anew", key=f"anew-{runs}", on_change=held)
    forget_old_widgets()


def test_only_the_latest_callbacks_stay_alive_and_a_lasting_widget_keeps_its_value(monkeypatch):
    monkeypatch.setattr(widget_cleanup, "KEPT_WIDGETS", 3)
    app = AppTest.from_function(script, default_timeout=30).run()
    app.text_input("stays").set_value("kept")
    for _ in range(12):
        app.run()
    gc.collect()
    assert (len(app.session_state["alive"]), app.session_state["stays"], list(app.exception)) == (4, "kept", [])
