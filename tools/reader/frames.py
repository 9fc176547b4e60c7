"""Model-written sentences that fit any task. _ is the value, ~ another of its kind, and @ the input's name."""

from .pools import HOUR, WEEKDAY

# What comes with a request, and has a date, a number or a name that is no value.
STORY = (
    f"(I've had this problem|It's been like this|I've been waiting|I've been trying) since (last |){WEEKDAY}. | "
    f"(I called|I was there|I wrote to you|I tried this|We spoke) (last {WEEKDAY}|yesterday|two weeks ago). | "
    f"I've (called|asked|tried|been there) {HOUR} times. | I've been (a member|a customer|here) for {HOUR} years. | "
    f"My (son|daughter|dog) is {HOUR}. | I (take|use|drink) {HOUR} a day. | My (order|ticket"
    f"|member) number is 48{HOUR}910."
)
OPENING = (
    "(|||||Hi, |Hello! |Hey there, |Good morning. |I'm in a hurry. |Sorry to bother you. |Quick one: |Ok so |"
    "I hope you can help. |My sister recommended you. )"
    "(I want to|I'd like to|I need to|Can you|Could you please|Please|Help me|Can I|I'm looking to|I wanna|Let's||)"
)
ANSWER = (
    "_ | _ | _ | _(.|!| please|, please|, thanks| I think| then| for me| this time) | "
    "(It's|It is|That would be|That's|Just|Make it|Let's say|Let's go with|I'll go for|I'd like|I want|I'll take|"
    "I prefer|I need|Put|Try|Go with|How about|Oh, sorry,|Um,|Ok,|Yes,|Sure,|Well,|I said|Like I said,|I was thinking|"
    "I'm looking for|Can I have|I choose|We decided on|Sorry for the wait, it's|Found it:)( |) _(||.|, please) | "
    "_ (would be great|is fine|works for me|sounds good|will do|is what I want|if possible|would be best|it is)"
)
NAMING = (
    "(The|My|) @ (is|should be|will be) _ | @(:|) _ | _ (is|as|for) the @ | For the @, _ | Set the @ to _"
)
CHANGE = (
    "(Change|Switch|Update|Can you change|Please change) (the|my) @ to _ | (The|My) @ (should be|is actually) _ | "
    "I got the @ wrong, it's _ | Wrong @, _"
)
BARE_CHANGE = "(Make it|Make that|I meant|I said|Change it to|It should be|Let's do|It's) _ | _ instead | _"
REPAIR = (
    "(No, |No. |Actually, |Sorry, |Wait, |Oops, |No wait, |Oh and |Yes but |On second thought, |Hmm, no, |)"
)
REPLACING = (
    "not ~, _ | _, not ~ | _ not ~ | ~, no sorry, _ | ~... actually _ | _ instead of ~ | ~, I mean _ | change ~ to _ | "
    "~ (is no good|is out|won't work|is closed|was too much)(,|) so _ | I (was going to say|thought of|had) ~ but _ | "
    "(Last time|Usually|Normally|Last year) (it was|I had|I got|I chose) ~(,|) but (this time|now|today|make it|) _ | "
    "I (used to like|tried|started with) ~ but (I want|I need|I prefer) _ now"
)
# A reason may hold a value of the same type as the answer that follows it.
REASONS = {
    "number": "(There are|We are|There's) ~ of us(,|) so (_|_ please|make it _) | I have ~ (kids|friends"
    "|already), so _",
    "date": "I (get back|finish|am busy|am away until|work) ~(,|) so (_|make it _|_ would be good)",
    "time": "I (get back|finish|wake up|am busy|land) at ~(,|) so (_|make it _|_ would be good)",
    "city": "I (live|work|am|grew up) in ~ but (I need it in|I want it in|make it|look in) _",
}
WITHHOLDING = {
    "(not|anything but|I don't want|definitely not|I can't do) ~ | ~ (doesn't work|is no good|is wrong)": "refusal",
    "~ or ~ | (either|maybe) ~ or ~ | I can't decide between ~ and ~": "doubt",
    "(what is|what do you mean by|how much is|what's the difference with|tell me about|why) ~(?|)": "question",
}
YES = "(Yes|Yeah|Sure|Yep|Yes please|Of course|Ok|That's fine|Please do|Absolutely)"
NO = "(No|Nope|No thanks|Nah|Not really|No need|I'd rather not|Not this time)"
IMPLIED = {
    True: "(I wouldn't mind|I don't mind that|Why not|Go on then|That would help|I'd better|I do|Sounds useful)",
    False: "(I'll risk it|I'll pass|I already have that|I can live without it|I'll manage|Don't bother|I'm covered)",
}
# A reply that is only a name or a title, however much it sounds like a sentence.
ALONE = "_ | _ | _ | _(.| please|, please|!) | (Yes,|Yeah,|Sure,|Ok,) _"
ENQUIRY = (
    "(Do they|Does it|Do you|Will they) (also |even ||)(have|offer|do|serve|take|allow) ~( too| there||)? | "
    "(Is|Was) (it|that|this) (really |also ||)(~|from ~|in ~|by ~|for ~|near ~)( by any chance|||)? | "
    "(It's|That is|This one is) (from |by |in ||)~, (right|isn't it)? | (What|Who) (is|was) (the|its) @? | "
    "(Can you|Please|) (tell me|let me know) (the|its) @( of it| of that one||)(.|?)"
)
