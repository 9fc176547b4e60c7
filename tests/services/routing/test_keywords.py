from childagents.services.routing.background import background_for
from childagents.services.routing.keywords import Keywords

KEYWORDS = Keywords([["kettle price"], ["kettle descaling", "descale it"]], background_for("en"))


def test_a_word_of_one_agent_says_more_than_one_that_both_have():
    owner, keys = KEYWORDS.owner("descaling")
    assert owner == 1
    assert keys > KEYWORDS.owner("kettle")[1] > 0


def test_words_that_the_bot_lacks_are_no_keywords():
    assert KEYWORDS.owner("zebra crossing")[1] == 0
