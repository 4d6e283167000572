def test_a_page_is_sent_without_the_indentation_of_its_templates(client, make_stage):
    stage = make_stage(2, tables=[(1, 2)])
    page = client.get(f"/tournaments/{stage.tournament_id}/").text
    assert '\n<div class="sides">\n' in page
    assert "\n " not in page
