import pytest

from adapters.chat.platform import TooLarge

pytestmark = pytest.mark.quick


async def test_a_file_is_fetched_with_a_fresh_token_and_within_its_limit(start, tmp_path):
    bot, target = await start(), tmp_path / "copy"
    await bot.chat.send_file(bot.user, bot.chat.dm(bot.user), "商机.csv", b"a,b\n")
    [attachment] = bot.events[0].attachments
    bot.chat.expire_tokens()
    await bot.platform.download(attachment, target, 4)
    assert (attachment.name, target.read_bytes()) == ("商机.csv", b"a,b\n")
    with pytest.raises(TooLarge):
        await bot.platform.download(attachment, target, 3)
