"""Letting go of widgets that are long gone.

Streamlit keeps every widget's callback until its tab closes. Each step makes new widgets, and their callbacks hold
whole runs, so a tab that stays open would grow without end. There is no public way to drop them: check this file
against `streamlit.runtime.state.session_state` before raising Streamlit's version.
"""

from streamlit.runtime.scriptrunner_utils.script_run_context import get_script_run_ctx

KEPT_WIDGETS = 200
"""Of those that are gone. A click on one may still be on its way."""


def forget_old_widgets() -> None:
    """Call it once the whole page has been drawn."""
    context = get_script_run_ctx()
    assert context is not None
    state, drawn = context.session_state._state, context.shared.widget_ids_this_run.snapshot()
    known, keys = state._new_widget_state.widget_metadata, state._key_id_mapper
    for widget_id in drawn & known.keys():
        known[widget_id] = known.pop(widget_id)  # The order becomes that in which they were last drawn.
    for widget_id in [each for each in known if each not in drawn][:-KEPT_WIDGETS]:
        del known[widget_id]
        if (key := keys.id_key_mapping.get(widget_id)) and keys.get_id_from_key(key) == widget_id:
            keys.delete(key)
        keys.id_key_mapping.pop(widget_id, None)
