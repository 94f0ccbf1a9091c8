"""Forgetting takes only what the person meant."""


async def test_conversations_that_only_name_something_are_forgotten_by_number_alone(talk, model):
    await talk.start(**model.settings())
    for thread, answer in (("a", "Northwind seems keen."), ("b", "Northwind wants a discount.")):
        model.will(answer)
        await talk("size up the situation", thread=thread)
    asked = (await talk("forget Northwind", thread="c")).text
    assert "Which" in asked and (await talk.remembered()).count("Northwind") == 2
    assert "forgotten the conversation" in (await talk("forget 1", thread="c")).text
    assert "Which" in (await talk("forget Northwind", thread="d")).text
    assert (await talk.remembered()).count("Northwind") == 1


async def test_a_forgotten_note_takes_no_conversation_that_only_shares_a_name_with_it(talk, model):
    await talk.start(**model.settings())
    model.will("Northwind seems keen.")
    await talk("size up the situation", thread="a")
    await talk("remember that Northwind haggles", thread="b")
    assert "Forgotten: Northwind haggles" in (await talk("forget Northwind", thread="b")).text
    assert "keen" in (listed := await talk.remembered()) and "haggles" not in listed
