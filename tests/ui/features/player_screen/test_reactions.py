def test_a_reaction_on_offer_leaves_no_trace_on_the_players_screen(live):
    narrator = live.narrator
    narrator.order("ann takes 3")
    without = live.picture()
    narrator.press("Ctrl+Z")
    narrator.order("give ann eggshell ward")
    narrator.order("ann takes 3")
    assert "Ann: Eggshell Ward" in narrator.log()
    assert live.picture() == without
