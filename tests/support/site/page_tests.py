"""A pytest plugin that runs the page's tests, and only those, against the browser edition.

    python -m pytest -p tests.support.site.page_tests

A test skips by itself once it needs a second screen, or to change the table from inside.
"""

import os

import pytest

os.environ["EJD_EDITION"] = "browser"

# Tests of something that only `ejd play` has, by the start of their names.
ONLY_UNDER_EJD_PLAY = {
    "test_nothing_looks_saved_or_connected_that_is_not": "a server that stops",
    "test_an_edit_made_while_the_application_is_stopped": "a server that stops",
    "test_history_survives_a_reload_and_a_restart": "a server that stops",
    "test_a_chart_is_made_shared_and_printed": "an address for the card (test_single_file.py prints it)",
    "test_one_screen_is_covered_while_it_changes_hands": "a folder that a test can write to in mid-play",
    "test_a_third_game_needs_only_its_module_and_its_view": "modules that are added after the build",
    "test_a_fight_whose_roll_is_on_the_unplugged_device": "a module that a test can call",
    "test_two_screens_with_a_restart": "a second screen",
    "test_the_answers_and_histograms_follow_the_rolls": "a second screen",
    "test_the_overlay_shows": "an overlay",
}


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if "open_page" not in item.fixturenames])
    items[:] = [item for item in items if "open_page" in item.fixturenames]
    for item in items:
        for name, what in ONLY_UNDER_EJD_PLAY.items():
            if item.name.startswith(name):
                item.add_marker(pytest.mark.skip(reason=f"the browser edition does not have {what}"))
