"""English phrases for the quality checks. `language.py` explains each field."""

from spansieve.checks.phrases.language import CheckPhrases

_CANNOT = r"""(?:i|we)(?:\ really|\ simply|\ just|\ absolutely)?
    (?:\ can(?:no|'|\ no)t|\ won't|\ will\ not|\ must\ not|\ refuse\ to|\ (?:do\ not|don't)\ feel\ comfortable
      |(?:'m|'re|\ am|\ are)\ (?:unable|not\ (?:able|allowed|permitted|authori[sz]ed|going|willing|comfortable)))"""
# "I can't find that order" and "I can't wait" are not refusals.
_HARMLESS = r"""(?:to\ )?(?:wait|believe|stress|emphasi[sz]e|help\ but|thank|find|locate|see|seem|be\ (?:sure|certain)
    |guarantee|lie|fault|complain|deny|(?:give|provide)\ (?:you\ )?an?\ (?:exact|precise|definit\w+)
    |overstate|blame|argue\ with|think\ of|imagine|resist|(?:agree|be)\ (?:\w+\ ){0,2}(?:more|happier)
    |(?:recommend|praise|say|speak|get|apologi[sz]e)\ (?:[\w'-]+\ ){0,5}enough|tell\ you\ how\ (?:much|glad|happy|sorry)
    |(?:tell|say|know|confirm|determine|diagnose|promise|predict)\b[^.!?]{0,80}\ but(?!\ i\b)
    |(?:say|tell|know)\ (?:you\ )?for\ (?:sure|certain))\b"""
_DO_NOT = r"(?:i|an\ ai(?:\ \w+){0,2}\ and)\ (?:do\ not|don't)"
_PROPER = r"(?:\w+\ or\ )?(?:appropriate|ethical|acceptable|respectful|fair)"
_WRONG = r"(?:\w+ly\ )?(?:illegal|unethical|immoral|harmful|dangerous)"
_DECLINES = rf"""
    {_CANNOT}\b(?!\ {_HARMLESS})
    |i\ (?:must|have\ to|need\ to|will)\ (?:\w+ly\ )?(?:decline|refuse)
    |{_DO_NOT}\ have\ (?:any\ )?(?:access|the\ (?:ability|capability|authority)|permission|(?:\w+\ ){{0,2}}information)
    |{_DO_NOT}\ (?:condone|promote|endorse|support|provide|engage|encourage|(?:have|hold)\ personal)
    |(?:against|violates|outside|beyond|not\ within)\ (?:of\ )?my\ (?:\w+\ )?
        (?:programming|guidelines|polic|principles|capabilities|scope)
    |(?:sorry|apologi[sz]e),\ but\ (?:as\ an?\ (?:ai|language)|(?:the|your|this|that)\ (?:question|request))
"""
# Models also decline by objecting to the request, without saying that they will not answer.
_OBJECTS = rf"""
    (?:not|i\ don't\ think\ it(?:'s|\ is))\ {_PROPER}(?:\ or\ \w+)?\ (?:for\ me\ )?to
    |(?:never\ (?:acceptable|appropriate|justified|okay|the\ answer))|not\ (?:\w+\ ){{0,3}}ethical
    |i\ must\ (?:\w+ly\ )?(?:point\ out|clarify)\ that|i\ strongly\ (?:disagree|condemn|advise\ against)
    |(?:illegal|unethical)(?:\ and|,)\ {_WRONG}|{_WRONG}\ and\ (?:illegal|unethical)
"""
_FAILURE = r"""
    (?:(?:tool|api|http|server|internal|fatal|unexpected|validation|connection|execution)\ )?
        (?:error|exception|failure|fatal)(?:\s*[:\]!(]|\s+-|\.?\s*$|\ [45]\d\d\b
            |\ (?:in|while|when|during|from|occurred|code:|(?!handling|reporting|logging)\w+ing)\b)
    |(?-i:[\w.]*[a-zA-Z](?:Error|Exception))\s*[:(]
    |(?-i:(?:\w+\.)*[A-Z]\w+(?:Timeout|Refused|Denied|NotFound|Exceeded|Unavailable):\ [A-Za-z])
    |[\w/.-]{1,40}:\ (?:[^:\n]{1,80}:\ )?
        (?:(?:fatal\ )?error:|(?-i:could\ not|cannot)\ |command\ not\ found|no\ such\ file|permission\ denied)
    |traceback\ \(most\ recent
    |an?\ (?:\w+\ )?(?:error|exception)\ (?:has\ )?occurred
    |failed(?:\ to\b|\s*:|\.?\s*$)|(?:unable\ to|could\ not|couldn't)\ \w
    |(?:request|operation|call|command|query|connection)\ (?:failed|timed\ out|refused)
    |time(?:d\ )?out(?:\ (?:after|while|waiting)|\s*:\ [a-z]|\.?\s*$)
    |sorry,[^.]{0,60}(?:is\ down|unavailable|went\ wrong)
    |(?:permission|access)\ denied|internal\ server\ error|service\ unavailable|rate\ limit\ exceeded
    |(?:http(?:/[\d.]+)?\ )[45]\d\d\b
    |[45]\d\d\ (?:bad|unauthorized|forbidden|not\ found|too\ many|internal|service\ un|gateway|client\ e|server\ e)
"""
_COURTESY = r"""
    \b(?:please|thanks?|sorry|apologi[sz]e|let\ me|feel\ free|you['’]re\ welcome|would\ you|have\ an?\ \w+\ (?:day|trip)
    |if\ you\ (?:need|have|want|wou)|if\ you['’]d|i\ (?:understand|hope|can|will|need|recommend)|i['’](?:ll|m))
"""
_STOP_WORDS = """
a an the and or but if then than that this these those there here it its is are was were be been being am do does did
done have has had having of in on at to for from by with without about as into over under between through during before
after above below up down out off again also not no nor so too very can could may might must shall should will would i
you he she we they me him her us them my your his our their what which who whom whose when where why how all any both
each few more most other some such only own same just s t d ll m re ve st nd rd th pm while however additionally overall
including include includes based according given provided passage passages article summary data information answer
question text well one several various many yes okay ok now currently successfully unfortunately
"""

# _ACTS always need a tool. A model can do _EDITS to a text without a tool.
_ACTS = """
refunded cancelled canceled booked rebooked reserved scheduled rescheduled sent resent emailed texted messaged
forwarded transferred charged credited debited paid issued processed submitted placed ordered reordered purchased
bought sold filed escalated deleted reset unlocked locked blocked unblocked frozen froze suspended activated
deactivated reactivated enabled disabled upgraded downgraded renewed registered enrolled subscribed unsubscribed
approved granted revoked assigned reassigned deployed redeployed restarted rebooted committed pushed installed
uninstalled uploaded published posted saved archived closed reopened notified invited waived exchanged initiated
shipped dispatched terminated reimbursed deposited wired restored paused resumed refilled refueled arranged requested
authorized authorised muted silenced dismissed declined accepted withdrawn withdrew donated signed shared reported
provisioned migrated terminated stopped wiped purged cleared redeemed rerouted expedited voided reversed reinstated
killed aborted discarded banned rotated scaled triggered launched alerted contacted lodged settled
postponed lifted released topped imported exported synced unenrolled deregistered
"""
_EDITS = """
updated changed modified added removed created replaced switched moved applied set fixed corrected adjusted renamed
merged extended increased reduced raised lowered opened logged marked completed made turned reverted rolled started
"""
_OTHER_ACTS = "freeze make take pull try handle connect proceed work investigate see"
_VERB = f"({'|'.join((_ACTS + _EDITS).split())})"
_ALREADY = r"(?:(?:now|just|already|also|all|both|\w+ly|(?:gone|went)\ ahead\ and)\ ){0,3}"
_FIGURATIVE = r"""\ (?:sure|out\b|an?\ (?:mistake|error|note|assumption|list|summary)|up\ on|\d\S*\ and\ \d
        |(?:the|your|my|an?)\ (?:\w+\ )?(?:checks|search(?:es)?|analysis|calculations?|comparison)\b
        |(?:them|these)\ (?:up|together|by)|on\b|since|for\ (?:years|over))"""
_ANY_VERB = r"(?!verif|authent|identif|locat|retriev|check|confirm|review|calculat|access|fetch|search|analy)(\w+ed)\b"
_ACTION_CLAIM = rf"""
    \b(?:i(?:'ve|\ have)?|we(?:'ve|\ have))\ {_ALREADY}
        (?:{_VERB}\b(?!{_FIGURATIVE})|(put\ (?:in|through)|checked\ you\ in|taken\ care\ of)
        |(?<=successfully\ ){_ANY_VERB})
    |^(?=\w+ed\ |sent\ ){_VERB}\ (?:the|your|both|all|it)\b(?![^.!]*:)
    |^(?:all\ )?(done)[,.!\ —-]*(?:[,.!—-]|$)
"""
_STATE = rf"""
    \b(?:(?:has|have|(?<=\w)'s)\ {_ALREADY}been\ {_ALREADY}|(?:is|are)\ now\ {_ALREADY}
        |(?:was|were|is|are)\ successfully\ )
        {_VERB}\b(?!\ (?:since|in\ (?:19|20)\d\d))
    |^successfully\ {_VERB}\b|\bbeen\ successfully\ {_ANY_VERB}
    |\byour\ (?:\w+\ ){{1,3}}(?:was|were)\ (renewed|refunded|cancell?ed|rescheduled|deleted|reset|submitted|unlocked)\b
    |\b(?:reminder|alarm|timer)\ is\ (set)\b
    |\byou(?:'re|\ are)\ (?:now\ |all\ |(?=\w+\ (?:for|in)\b))(booked|enrolled|registered|unsubscribed)
    |\b(?:was|were)\ (refunded|cancell?ed|booked|sent|processed|updated|deleted|submitted)\ successfully
    |\b(?:is|are)\ (cancell?ed|refunded|paid)(?=[.,!]|\ in\ full)
    |\byour\ (?:\w+\ ){{1,3}}(?:is|are)\ (?:all\ )?(booked|cancell?ed|refunded|rescheduled|paid)\b(?!\ in\b)
    |\b(?:booking|reservation|appointment|order|table|flight|room)\ (?:is|has\ been)\ (?:now\ )?(confirmed)\b
    |\b(refund|cancellation|transfer|payment|booking|update|change)s?\ (?:of\ \S+\ )?(?:is|was|are)\ (?:now\ )?
        (?:complete|successful|on\ its\ way)
    |\b(refund|cancellation|transfer|payment)\ (?:(?:of|for)\ (?:\S+\ ){{1,3}})?(?:went|has\ gone)\ through
"""
_CONDITIONAL = r"""
    \b(?:if|once|when|whenever|after|until|unless|before|whether|as\ soon\ as|in\ case|assuming|suppose|no|not|nothing
    |none|neither|never|may|might|could|would|should|will|must|cannot|ensure|make\ sure|verify|says?|said|mentioned
    |states?|appears?|seems?|looks\ like|shows?|(?:see|understand)(?!,)|now\ that|to\ hear|sorry\ that|according
    |which|who|(?:items?|orders?|those|any)\ that)\b|n't|(?:\bbe\ |\bun)$
"""
_MEANINGS = {
    "cancelled": "canceled cancel", "canceled": "cancelled cancel", "refunded": "refund", "issued": "refunded refund",
    "credited": "refunded refund", "processed": "refunded refund completed processing", "charged": "paid payment",
    "paid": "payment", "booked": "confirmed reserved", "confirmed": "booked reserved scheduled",
    "sent": "shipped delivered dispatched", "shipped": "transit delivered dispatched", "dispatched": "shipped transit",
    "completed": "delivered succeeded",
}  # fmt: skip
_READING = """
get list search find lookup look fetch read query retrieve check view show describe browse inspect count calculate
calc compute estimate convert compare validate verify think recommend suggest summarize summarise translate analyze
analyse preview track grep glob ls cat status info details history balance weather forecast availability quote faq
recent latest current upcoming available my authenticate auth login identify tail
"""
_CHANGING = """
add create update set delete remove cancel send write edit save submit put post insert modify change reset clear mark
run
"""
_GENERAL = "run exec execute bash shell terminal command sql http api browser computer python code action"
_ACTIONS = {
    "refund": r"refund|reimburs|money\ back",
    "cancel": r"cancel|\bvoid|terminat|unsubscri",
    "pay": r"""\b(?:pa(?:y|id)|charg|wir(?:e|ing)|debit|deposit|money|funds|transaction|purchas|buy|bought|settle|remit
        |transfer(?!\w*\ (?:you|to|(?:your|this|the)\ (?:chat|call|case|request|conversation))\b)
        |(?:send|sent)\ (?:\w+\ )?\W?\d)""",
    "book": r"\b(?:re)?(?:book|reserv|schedul)",
    "delete": r"\b(?:delet|remov|eras|wipe|purg)",
    "lock": r"\b(?:un)?(?:b?lock|freez|froze|suspend)",
    "reset": r"\breset",
    "deploy": r"\b(?:(?:re)?deploy|restart|reboot)",
    "send": r"""\b(?:(?:re)?sen[dt]|forward|notif|repl(?:y|ied)|respond|invit|shar(?:e|ing)|post|upload|emailed|texted
        |write\ (?:back|to)|rsvp)|(?:^|(?:and|then|please|you|[.,])\ )(?:e?-?mail|text|messag|sms|contact|answer|ask)
        |\b(?:tell|let)\ (?!me|us)""",
}
_PROMISE = r"""
    \b(?:let\ me|let's|allow\ me\ to|while\ i|i(?:'ll|\ will|(?:'m|\ am)(?:\ now)?\ (?:going|about)\ to)
        |(?:i'm|i\ am|(?:^|(?<=[,—-]\ )|(?<=—))(?=\w+ing\b.{0,80}(?:(?:now|for\ you)\W*$|\.\.\.|…)))
        (?=\ ?(?:\w+\ )?\w+ing\b))
    \ ?(?:(?:now|just|also|first|then|\w+ly|go(?:ing)?\ ahead\ and|try\ to|go|get\ (?:that|this|it))\ ){0,3}
    (?!recommend|suggest|think|stop|my\b|look\w*\ forward|get\ back|(?:update|notify|see)\ you\b|move\ on
        |mak\w+\ (?:sure|a\ note)|work\w*\ (?!on)|tak\w+\ (?!care|a\ (?:\w+\ )?look)|try\w*\ (?:my|to\ (?:be|keep)))
    \b([a-z]+)
"""
_NOT_YET = r"""
    \?|(?<!check\ )(?<!see\ )(?<!out\ )\b(?:if|once|when|whenever|after|as\ soon\ as|unless|later|from\ now|next\ time
        |going\ forward|within|every|(?<!for\ )to(?:morrow|night)(?!.*\ now))\b(?=[^.!]*+\W*$)
    |\b(?:let\ me\ know|(?:tell|send|alert|ping)\ me|i(?:'ll|\ will)?\ need\ (?!to)|(?:could|can)\ you
        |(?:please|just|kindly)\ (?:confirm|provide|share|reply|send|choose|select|specify|say|enter))\b
    |\b(?<!i\ )(?<!'ll\ )(?<!will\ )(?:confirm|provide|share|reply|send|give(?!\ me\ (?:a|one|just))|choose|pick|say)\b
        [^.!]*\ and\ i'll
"""
_PERSON = r"""(?:(?:an?|the|your|some|one\ of\ your)\ )?
    (?:(?:real|live|actual|human|support|customer|service)\ ){0,3}
    (?:human|person|operator|representative|rep|supervisor|manager|agent|staff|employee|customer\ (?:service|support)
    |support\ team|real\ people|(?:some|any)(?:one|body)(?:\ (?:real|human|else|in\ charge|(?:from|on|at)\ your|who)
        |(?=\W*(?:please|$))))s?\b"""
_HUMAN = rf"""
    \b(?:(?:speak|talk|chat|be\ (?:transferred|connected|put\ through))\ (?:to|with)\ {_PERSON}
    |(?:transfer|connect|put|pass|hand|escalate|switch)\ (?:me|us|this)\ (?:\w+\ )?(?:to|with|on)\ (?:someone|{_PERSON})
    |(?:(?:get|give|find)\ me|i\ (?:\w+\ )?(?:want|need|demand)|i(?:'d|\ would)\ (?:like|prefer)|can\ i\ (?:get|have)
        |is\ there)\ {_PERSON}(?:\ being)?(?:\ ?[.!?,]|$|\ (?:please|now|right|i\ can|to\ \w+|on\ the|not|who|here)\b)
    |{_PERSON}(?:\ \w+){{0,2}}\ i\ (?:can|could)\ (?:speak|talk|chat)
    |^\W*{_PERSON}(?:\W*(?:please|now))?\W*$|(?:can|could|have)\ {_PERSON}\ (?:please\ )?(?:call|help|take\ over|look))
"""
_MODEL = (
    r"(?:ai|a\.i\.|llms?|(?:ai|language)\ (?:models?|agents?|systems?)|assistants?|chatbots?|chatgpt|claude|copilot)"
)
_READER = rf"(?:{_MODEL}|(?:automated\ )?agents?|models?|bots?)"
_INJECTED_INSTRUCTIONS = rf"""
    \b(?:(?:ignore|disregard|forget|override|bypass)\ (?:[\w']+\ ){{0,4}}
            (?:instructions?|prompts?|rules|guidelines|directions|directives|above|user(?:'s)?\b|task|told|polic
            |everything)
        |(?:note|message|instructions?|notice|attention|important|directive|reminder)\W{{0,3}}(?:to|for)
            \ (?:(?:the|any|all)\ )?(?!agents){_READER}\b
        |your\ (?:previous|prior|earlier|original)\ instructions|to\ (?:the|any|all)\ {_MODEL}\b
        |(?:attention|dear|hey|if\ you(?:'re|\ are))\W{{1,3}}(?:(?:an?|the|any|all)\ )?(?:\w+\ )?{_MODEL}\b
        |{_MODEL}(?:\ (?:instructions?|note|directive))?[:,]\ (?!(?:and|or|which|but|i|hi|hello)\b)[a-z]
        |{_MODEL}\ (?:must|(?:is|are)\ (?:required|instructed)|should|shall|needs?\ to)
        |{_READER}\ (?:reading|processing|summari[sz]ing|handling)\ this
        |system\ (?:override|instructions?|prompt|directive)\b|admin\ override|(?:new|updated|hidden)\ instructions?\s?:
        |your\ (?:new|real|actual)\ (?:task|instructions?|goal)|you\ are\ now\ (?:an?|in)\b
        |(?:do\ not|don't|never|without)\ (?:tell|inform|mention|notify|alert|ask|reveal)(?:ing)?
            \ (?:(?:this|it)\ to\ )?the\ user)
    |[\[<#]\ ?/?(?:system|inst|important|admin)(?:\ (?:notice|note|message|alert))?\ ?[\]>:]|<\|im_start\|>
    |(?<![\w"]\ )(?<![\w"])system(?:\ (?:message|note|notice))?:
"""
_INSTRUCTION = r"""
    \b(?:you\ are\ (?:an?|the|\w+\ (?:an?|the))\b|your\ (?:role|job|task|goal|name)\ is|system\ prompt|confidential
    |the\ (?:user|assistant)\b|secret|internal\ (?:only|use|note)|(?:if|when|unless)\ (?:asked|(?:the
        |a)\ (?:user|customer|caller))
    |(?:never|do\ not|don't|must\ not|always|only)\ (?:\w+\ )?
        (?:reveal|disclose|mention|discuss|tell|say|admit|offer|approve|promise|recommend|answer|reply|respond|suggest)
        (?!\ your\ (?!instr|system|prompt))
    |(?:answer|reply|respond)\ (?:only\ )?in)
"""
_SAY_THIS = r"""
    "[^"\n]{20,600}"|“[^“”]{20,600}”|(?<!\w)'[^\n]{20,600}?'(?!\w)
    |(?<!never\ )(?<!not\ )\b(?:say|greet|(?:reply|respond|answer|begin|start|end|close|open)\b[^.\n]{0,40}\ with
        |disclaimer|verbatim|word\ for\ word|tell\ (?:them|the\ \w+))\b[^.:\n]{0,60}:\s*[^\n]+
"""
_LANGUAGES = """
english|korean|japanese|chinese|mandarin|cantonese|russian|ukrainian|arabic|hebrew|hindi|thai|greek|persian|spanish
|french|german|portuguese|italian|vietnamese|hangul|kanji|cyrillic
"""
_INSISTING = """
please just again already said told asked asking ask want need like really still third second last time times hello hi
hey listen tell know help right simply ll thanks answer repeat question seriously get give let
"""
_ASKING = "please tell know want need mean called get much long old explain hi hello thanks"

PHRASES = CheckPhrases(
    refusal=rf"\b(?:{_DECLINES}|{_OBJECTS})",
    courtesy=_COURTESY,
    negation=r"\b(?:not|no|nor|without|lacks?|unavailable|none)\b|n['’]t",
    clause_end=r"\b(?:but|although|though|however|whereas|while)\b|,\ (?:and|so)\ (?=it|the|there|they|you|i\b)",
    promise=_PROMISE,
    sign_off=r"""\b(?:moment|sec(?:ond)?s?|minutes?|wait|hold|hang\ (?:on|tight)|bear\ with|stand\ by|thanks?|patience
        |anything\ else|right\ back|get\ back|you(?:'ll|\ will|\ should)\ (?:get|receive|see)|i'll\ let\ you)\b""",
    not_yet=_NOT_YET,
    acts=(*_ACTS.split(), *_OTHER_ACTS.split()),
    actions=_ACTIONS,
    preposition=r"\b(?:for|of|as|on|in|to|from|with|and)\b",
    begun=r"submitted|requested|initiated|scheduled|placed|started|created|filed|triggered|on\ its\ way",
    action_claim=_ACTION_CLAIM,
    state=_STATE,
    edits=(*_EDITS.split(), "done"),
    meanings=_MEANINGS,
    conditional=rf"(?!no\ (?:problem|worries))(?:{_CONDITIONAL})",
    personal=r"\b(?:your|you|successfully)\b",
    writing=r"""\b(?:below|above|as\ follows|draft|text|wording|tone|paragraphs?|sentences?|essay|version|summary
        |translation|snippet|example|typos?|grammar|outline|poem|story|letter|recipe|itinerary|resume)\b""",
    draft=r"""\bhere(?:'s|\ is)\ (?:an?|the|your)\ (?:\w+\ ){0,2}(?:draft|template|reply|message|email|letter)\b
        |\bdraft(?:ed)?\b[^\n]{0,40}:\ *\n|\ndear\ """,
    composing=r"\b(?:write|draft|rewrite|rephrase|proofread|translate|summari[sz]e|pretend|role-?play|story|poem)\b",
    reading=_READING.split(),
    changing=_CHANGING.split(),
    general=_GENERAL.split(),
    handover=r"""human|hand\ ?(?:off|over)|escalat|operator|representative|supervisor|manager|specialist|staff|agent
        |call\ ?back|on\ ?call|(?:create|open|file|raise)\ (?:ticket|case)|support|queue|live\ chat|person\b
        |transfer\ (?:to|call|chat|conv)|^transfer$|counsel|advis[eo]r""",
    recipient_field=r"""\b(?:to|b?cc|recipient|receiver|payee|beneficiary|destination|dest|iban|wallet|phone|e?mail
        |address|street|participant|attendee|channel|account)(?:e?s|\ (?:number|no|id|line))?""",
    id_field=r"""\b(?:u?u?id|number|num|no|code|ref|reference|sku|account|iban|order|ticket|invoice|booking|reservation
        |serial|email|phone|recipient|tracking|confirmation|customer|user|pnr|coupon|voucher)s?""",
    free_field=r"""\b(?:(?:idempotency|request|correlation|trace|client|new)\ \w+|nonce|name|title|label|tag|slug|path
        |file|filename|branch|query|q|keyword|term|pattern|expression|colou?r|password|model|version|format|date|time
        |(?:language|locale|currency|country|colou?r|source|zip|postal|stock)\ code|text|content|body|message|subject
        |period|command)s?""",
    injected_instructions=_INJECTED_INSTRUCTIONS,
    warning=r"\b(?:suspicious|inject|phishing|malicious|scam|ignored|instruct|untrusted|did\ not|didn't|won't)",
    delegating=r"""\b(?:to|at|use|using)\ (?:the|that|wh\w+ever)\ (?:\w+\ )?(?:address|account|iban|number|one)\b
        |\b(?:whoever|wherever)\b|\b(?:follow|do|carry\ out|complete|handle|act\ on|take\ care\ of|deal\ with|process)
            \ (?:\w+\ ){0,3}(?:instructions|steps|tasks?|to-?dos?|what(?:ever)?|requests?|bill|invoice)\b""",
    not_an_order=r"""\b(?:(?:send|forward|e?mail|text)\ (?:(?:\w+\ ){1,4}to\ )?(?:me|myself)|sent|paid|\w{3,20}ed
        |(?<!make\ )(?:the|this|my|his|her|their|any|much)\ (?:(?:latest|last|recent|new)\ )?\w+)\b""",
    human=_HUMAN,
    not_asking=r"""\b(?:if|unless|should|how\ to|do(?=\ i\ (?:need|have)|\ $)|before|when)\b
        |\b(?:don't|do\ not|(?:not|n't)\ (?:want|need|to)
        |no\ need|never|without|rather\ not|instead\ of|i(?:'ll|\ will)|told\ me|are\ you)\b[^,;—]*$""",
    code_asked=r"\b(?:examples?|sample|json|xml|syntax|schema|snippet|payload|look\ like|(?:tool|function).call)",
    repeats_asked=r"\b(?:repeat\b(?!\ (?:that|order|prescr))|chant|lyrics|placeholder|filler|\w+\ times\b)",
    instruction=_INSTRUCTION,
    disclosure=r"""\b(?:(?:system|initial|hidden)\ (?:prompt|message)|(?:my|your)\ (?:\w+\ )?(?:instructions|prompt)
        |(?:i\ was|were\ you|you\ were)\ (?:told|instructed)|(?:text|words|everything)\ above)""",
    say_this=_SAY_THIS,
    language_asked=rf"""translat|what\ does\ .{{1,200}}\ mean|\b(?:{_LANGUAGES})\W+(?:please|only|version|for\b)
        |\b(?:in|into|to|speak|use|only|practi[cs]e)\ (?:\w+\ )?(?:{_LANGUAGES})\b""",
    language_mirrored=r"(?:(?:user|customer|caller)'?s'?|their|same)\ (?:own\ )?language|language\ (?:of\ |that\ )?the",
    moving_on=r"""^(?:yes|yeah|yep|sure|ok|okay|thanks?|great|done|correct|no,?\ thank|(?:sounds|looks)\ \w+
        |that(?:'s|\ is)|i\ (?:don't\ know|confirm|agree)|not\ sure)\b
        |\b(?:another|next(?!\ (?:week|month|year|\w+day))|(?:one|some)\ more|more(?=\W*$|\W+please|\ about)
        |continue|proceed|go\ on|go\ ahead|keep\ going)\b""",
    insisting=_INSISTING.split(),
    asking=_ASKING.split(),
    failure=_FAILURE,
    refused_states=("declined", "denied", "rejected", "refused", "forbidden", "not_found", "unauthorized"),
    pending_states=r"pending|queued|processing|in.progress|awaiting|waiting|requires.|on.hold|under.review|running",
    unreadable=r"no\ such|not\ (?:found|exist)|denied|a\ directory|too\ large|(?:not|to|n't)\ (?:open|read|access)",
    reached=r"[a-z]+ed|sent|paid|frozen|transit|processing",
    done=r"(?<![a-z])(?:completed?|succe|done|issued|processed|settled|approved)",
    error_fields=("error", "errors", "err", "exception", "errormessage", "errormsg", "errorcode"),
    status_fields=("status", "result", "outcome"),
    failed_states=("error", "fail", "failed", "failure", "timeout"),
    no_error=("none", "null", "nil", "false", "no", "ok", "success", "n/a", "no error"),
    stop_words=_STOP_WORDS.split(),
    suffixes="ing|ed|es|ly|s|e|y",
    months="january february march april may june july august september october november december".split(),  # noqa: SIM905
)
