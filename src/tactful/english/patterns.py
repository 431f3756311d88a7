"""Turns of phrase, as patterns over lower-cased words one space apart."""

import re

from tactful.english.rule import Rule
from tactful.english.words import word_set

# Suggestions and reproaches that the encoder may take for sincere questions.
NOT_FOR_INFORMATION = re.compile(
    r"(?:(?:what|how) about|what if|(?:have|did) you (?:try|tried|consider|considered)"
    r"|why (?:not|don't (?:you|we)|can't you|bother|should|are you being)|who (?:cares|knows|says)"
    r"|how (?:are you|dare|could|so|goes)|what (?:were|are) you (?:thinking|talking)|what (?:else|now)"
    r"|(?:can|could|will|may) (?:you|u|someone|anyone|we|i (?:have|get|ask|help))"
    r"|.*\b(?:would|shall|do you (?:think|want|know|mind|expect)|supposed to|ever|seriously"
    r"|or (?:what|not)))\b"
)
ULTIMATUM = Rule("again and you're|or (?:else|you're|you'll|you will|i'll|i will|we'll|we will)|otherwise")
WONDERING = Rule(
    "(?:(?:i|we) (?:was|were|am)|i'm) (?:just )?wondering (?:if|whether) "
    "(?:i|we|you|it|there|this|that|someone|anyone)"
    " (?:can|could|would|might|is|are|was|were|should)",
    follows="<break>|but",
)
FOR_THE_READER = (
    r"\bto (?:avoid|begin|start|continue|opt|unsubscribe|get started|\w+ your)\b"
    r"|\btry(?:ing)? again\b|^wait \W?[\d§]"
)
OFFER = re.compile(
    r"(?<!how )(?<!where )(?<!when )(?<!if )"  # Not in "tell me how I can pay".
    r"\b(?:i|we) (?:(?:can|could|would|will|shall|may|might)\b(?! not)|(?:am|are|have) \w+(?:ing|ed)\b)"
)
COURTEOUS_PHRASES = re.compile(
    r"(?<!\S)(?:(?:i am |we are )?(?:so |very )?sorry(?: to (?:bother|trouble) you)?|(?:excuse|pardon) me"
    r"|(?:(?:i|we) apologi[sz]e|apologies)(?: for (?:the|any) (?:trouble|inconvenience))?"
    r"|(?:i|we) (?:would |do )?(?:really |greatly |very much )?appreciate"
    r"(?: (?:it|your help|your assistance))?(?: if)?"
    r"|(?:i|we) would be (?:very |most )?grateful(?: if)?|it would be (?:great|helpful) if"
    r"|(?:i|we) (?:would like|want|need|wish)(?: to (?:know|ask)(?: if| whether)?|(?: you)? to)?"
    r"|i (?:was|am) (?:just )?(?:wondering|hoping|curious)(?: if| whether)?|(?:may|can|could) i ask"
    r"|(?:would|do) you mind|(?:would it be|is it) possible|be (?:so kind as|able) to|if possible"
    r"|(?:let(?:ting)? (?:me|us) know|tell(?:ing)? (?:me|us))(?: if| whether)?|help (?:me|us)(?: understand)?"
    r"|(?<=could you )explain|(?<=please )explain|look into (?:it|this)|assist (?:me|us)"
    r"|(?:when|if) you (?:have|get) (?:a|the) (?:moment|chance|minute)|at your (?:earliest )?convenience"
    r"|(?:thanks|thank you)(?: (?:so|very) much)?(?: in advance)?"
    r"(?: for your (?:time|help|assistance|understanding|patience))?|hello|hi|hey)(?!\S)"
)
EMERGENCY = Rule(
    "(?:a|on) fire|ambulance|an emergency|bleeding|unconscious|gas leak|(?:call|ring) (?:911|999)",
    not_precedes="drill|alarm|contact",
)
REBUKE = Rule(
    r"(?:stop|quit) \w+ing|calm down|(?:grow|hurry) up|sort (?:it|this) out|leave me alone|pay attention"
)
WISH_FOR_A_FAVOUR = Rule(
    "(?:i|we) (?:need|want|would like)|i'd like|we'd like",
    follows="<break>",
    precedes="help|some help|your|(?:a|my) (?:refund|replacement|copy|quote|receipt)"
    "|to (?:know|get|order|book|cancel|change|return|speak)",
)
# Denying a duty, a cost, a trouble or an objection is good news.
RELIEF = re.compile(
    r"(?:n't|\bnot|\bno|\bnever|\bnothing)(?: be| any| a| an| extra| longer)* "
    r"(?:have to|need|required|obliged|necessary|charged?|billed|fees?|penalty|owe|to (?:worry|pay)"
    r"|your fault|see why not|help \w+ing|care|(?:have )?(?:a |any )?preference|once|only)\b|\bright not to\b"
)
OUTCRY = re.compile(r"(?:\bis|\bare|'s|'re) (?:so|such an?)(?: \w+){1,2} !")
WISH = Rule(
    "(?:i|we) (?:need|want|would like|would love)|(?:i|we) (?:am|are) looking (?:for|to)|i have a question",
    follows="<break>|and|so|but",
    not_precedes="<break>|you [.!]|to (?:die|kill|thank|say|apologi[sz]e|cry|sleep|go|be)",
)
PROBLEM = Rule(
    "(?:is|are|was|were|has|have|does|do|did|will)(?: still)? not(?: yet| been)? "
    "(?:work|arriv|receiv|deliver|show|load|appear|go through|gone through|accept|recogni|open|process)[a-z]*"
    "|(?:cannot|unable to) (?:log|sign|access|find|use|pay|open|connect|get|see|make|activate|verify)[a-z]*"
    "|declined|rejected|overcharged|stolen|(?:been|was) (?:blocked|locked|charged)|still (?:pending|waiting)"
    "|something is wrong|stopped working"
    "|(?:is|are|arrived) (?:broken|missing|damaged|late|delayed|stuck|incorrect)"
    "|(?:lost|forgot|forgotten) (?:my|the) (?:<word> )?(?:card|password|pin|passcode|phone|luggage|ticket)"
)
SMALL_TALK = Rule("(?:how|who|what|where) (?:old )?(?:are|were) you|how is (?:it going|your day|life)")
IDIOM = re.compile(
    r"(?:have (?:a|an) (?:\S+ )?(?:nice|good|great|lovely|wonderful|safe|happy|fantastic)|have fun"
    r"|take care(?! of)"
    r"|feel free|let (?:me(?! know| have| see your)|us(?! know| have))|see (?:you|ya|u)"
    r"|talk (?:soon|later|to you|tomorrow|then|at \d\S*)|(?:pardon|excuse) (?:the|my)|ignore me"
    r"|(?:chat|speak|catch)(?: up)? (?:(?:with|to) )?(?:you|ya) (?:later|soon|then)"
    # Typed to a bot, this is what the writer wants to do.
    r"|(?:talk|speak) (?:to|with) (?:an? )?(?:(?:real|live) )?(?:human|agent|person|representative)(?= *$)"
    r"|(?:e-?mail|mail|message|call) for you|(?:phone|order|contact|e-?mail) (?:number|address|id|details)"
    r"|speak soon|get well|keep up the|keep in touch|stay (?:safe|tuned)|be (?:well|that as)|come on"
    r"|pack it in|count me (?:in|out)|\S+ (?:up|down) \d\S*%"
    r"|go figure|come to (?:that|think)|call it (?:what|\S+ or)"
    r"|(?:don't|dont|do not) (?:worry|hesitate|get me wrong|know|think|care|have|want|like|need"
    r"|understand|see|mind)"
    r"|never (?:mind|heard|seen|had|got)|(?:trust|believe|excuse|forgive|pardon|bless) (?:me|you)|thank"
    r"|guess|hope|wish"
    r"|mind you|(?:look|listen|see|say|wait) ,|take (?:it easy|your time)|think so|damn|fuck|screw)(?!\S)"
)
NO_FAVOUR = (
    r"^(?:note|see|remember|keep in mind|bear in mind|be (?:aware|advised)|accept (?:my|our)|allow|enjoy) "
    r"|^check out|^expect |^(?:help|make) yourself|^(?:contact|call|email) us if"
    r"|\bwhenever(?: you (?:like|want))? [,.!]"
    r"|^find .*\b(?:attached|enclosed)|^let (?:me|us) know if (?:you have|there|anything|i can|we can)"
)
OFFER_OF_HELP = (
    r"\b(?:if|should) you(?: have (?:\w+ ){0,2}(?:questions|problems|concerns|trouble)"
    r"| need| want|(?: do not| don't)? wish| still| require|'d like| would like)"
    r"|\bif there(?:'s| is) anything"
)
# "Delete it and we lose everything" is a warning. "Send it and I'll take a look" is not.
CONSEQUENCE = (
    r"^(?!check|ensure|confirm|verify)(?!.* (?:if|sure|know|why|when|because) .*\band\b).*? and (?:i|we"
    r"|you|it|they)(?:'ll| will|'re|'m)? "
    r"(?!(?<!you )(?:(?:can|will|then) )?(?:send|have|get|do|take|make|look|check|fix|be happy|be glad"
    r"|put|forward|help|let|see|add|sort|try|discuss|talk|review|update|process|start|place)\b|can )"
)
# It asks whether the reader is free, and a "please" would make it a plea.
INVITATION = (
    r"make it (?:\?|(?:on|to|at|by|\w*day|tomorrow|tonight|then)\b)"
    r"|(?:attend|join us|come along|come to (?:\w+ ){0,2}(?:party|wedding|dinner))\b"
)
FOR_THE_WRITER = r"\b(?:me|us|my|our)\b"
FAULT_REPORT = r"(?:\S+ ){2}not (?:working|loading|showing)(?: \W+)?$"
ASKING_COURTESY = r"\b(?:wondering|hoping|would like|want|need|if you|please|know)\b"
STACKED_OPENERS = r"\b(?:sorry|but|hmm|way|hi|hello),? (?:so\b|ok,)"
_TOPIC = r"(?!(?:i|you|u|we|he|she|they|it|this|that|these|those|the|a|an|my|your|all|which|what) )[\w'-]+"
_TOPICS = rf"({_TOPIC}(?: [\w'-]+){{0,3}}?)"
# Each case of TALKED_ABOUT has one of these, so most messages need not be searched.
ABOUT_WORDS = word_set(
    "mean means meant meaning stand stands short word abbreviation acronym spell pronounce phrase expression "
    "what what's define definition say translate formal informal casual rude polite slang"
)
# Words that are spoken of, and not used. In each case a group holds them.
TALKED_ABOUT = re.compile(
    rf" what(?:'s)? (?:does |do |did |is )?{_TOPICS} (?:(?:actually|really|even|exactly) )?"
    r"(?:means?|stands? for|short for)(?= )"
    rf"| (?:the (?:word|abbreviation|acronym)|(?:you|to|i) (?:spell|pronounce)) ({_TOPIC})(?= )"
    r"| (?:the (?:phrase|expression)|(?:meaning|definition) of|meant? by"
    r"|(?:do (?:you|i)|to) (?:say|translate)(?= .{1,40} in ))"
    rf" {_TOPICS}(?= (?:is|means|in|here|[¶,.?!]) )"
    rf"| ¶ ({_TOPIC}|by the way|thank you) "
    r"(?:means|stands for|is short for|is an? (?:word|abbreviation|acronym))(?= )"
    rf"| ¶ (?:what is|what's|define) ({_TOPIC})(?= [?.¶])"
    rf"| ¶ does {_TOPICS} (?:mean|stand for)(?= )"
    rf"| ¶ is {_TOPICS} (?:a word|too (?:in)?formal|too casual|rude|polite|slang)(?= )"
)
HEDGED_ORDER = Rule("<please> possibly", not_follows="<you>")
