"""The wording around an e-mail's text. A mail client writes its part in its own language."""

import re

from tactful.english.words import word_set


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# What a header's label means. Labels in other languages are told by what follows them.
HEADER_ROLES = {
    label: role
    for role, labels in {
        "from": "from,von,de,da,van,från,fra,od,от,від,lähettäjä,kimden,feladó,"
        "发件人,寄件者,差出人,보낸 사람",
        "to": "to,cc,bcc,reply-to,an,à,a,para,aan,till,til,do,komu,кому,收件人,宛先,받는 사람",
        "sent": "sent,gesendet,envoyé,enviado,enviado el,enviada em,inviato,verzonden,skickat,sendt,wysłano,"
        "odesláno,отправлено,发送时间,送信日時",
        "date": "date,datum,fecha,data,dato,дата,日期",
        "subject": "subject,betreff,objet,asunto,assunto,oggetto,onderwerp,ämne,emne,temat,předmět,тема,aihe,"
        "konu,tárgy,主题,主旨,件名,제목",
    }.items()
    for label in labels.split(",")
}
EARLIER_MAIL = _any(
    r"original (?:message|appointment|e-?mail)|forwarded (?:message|by .*)|begin forwarded message"
    r"|reply message|(?:ursprüngliche|weitergeleitete|original-?) ?nachricht|message (?:d.origine|transféré)"
    r"|mensa[jg]em? (?:original|reenviado|encaminhada)|messaggio (?:originale|inoltrato)"
    r"|(?:oorspronkelijk|doorgestuurd) bericht|(?:ursprungligt|oprindelig|opprinnelig) me\w+"
    r"|(?:исходное|пересылаемое) сообщение|原始邮件|转发的邮件|元のメッセージ"
    # A help desk's line.
    r"|(?:please )?(?:(?:type|write|enter) (?:your )?(?:reply|response) |reply |respond |write )"
    r"above this line(?: to .{1,40})?|(?:please )?do not (?:write|reply|edit) below this line"
)
WROTE = _any(
    r"(?<!\bI )(?<!\bwe )(?<!\byou )\b(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef"
    r"|skrev|kirjoitti|napisał|pisze|napsal|írta|yazdı|написал|пишет)|写道|작성|^quoting "
)
DEVICE_NOTE = _any(
    r"(?:sent (?:from|via|with|using)|get outlook for|von meinem|gesendet (?:von|mit)|envoyé (?:de|depuis)"
    r"|enviado (?:desde|do)|inviato da|verzonden vanaf|verstuurd vanaf|skickat från)\b.{0,25}?"
    r"(?:phone|ipad|ios\b|android|mobile|device|galaxy|samsung|pixel|blackberry|tablet|outlook|mail|windows"
    r"|superhuman|spark)"
    r"(?:[\w ™®-]{0,30}\.?|\W+(?:\w+ ){0,2}(?:excuse|forgive|pardon|apolog|sorry).{0,50})(?: ?<?https?:\S+)?$"
)
BANNER = _any(
    r"\W*+(?:(?:caution|warning|attention|notice)\W++)?(?:external (?:e-?mail|sender|message)\W*+(?<!\w )"
    r"|this (?:e-?mail|message) (?:originated|came|was sent|is) from (?:outside|an external))"
    r"|you don't often get email from"
)
# A footer that needs no signature above it.
LIST_FOOTER = _any(
    r"\W*+(?:you(?: are|'re)? receiv(?:ed|ing) this (?:\w+ )?because|reply to this email directly"
    r"|to (?:unsubscribe|stop receiving)\b.{0,80}(?:click|visit|send an|reply|here|@|http)"
    r"|unsubscribe ?(?:\||$)"
    r"|\S+ mailing list(?: --.*)?$|this (?:e-?mail|message) (?:has been|was) (?:checked|scanned) (?:for|by)"
    r"|please consider the environment|microsoft teams (?:meeting$|need help)|©|copyright \W*\d{4})"
)
DISCLAIMER_OPENING = _any(
    r"[\W_]*+(?:(?:confidential(?:ity)?|privacy|legal|important|e-?mail) (?:notice|note|statement|disclaimer)"
    r"|(?:disclaimer|notice|confidential(?:ity)?|important)\W*:|disclaimer$"
    r"|(?:this|diese|ce|este|esta) "
    r"(?:e-?mail|message|communication|transmission|electronic|nachricht|mensaje)"
    r"|the (?:information|contents?)\b|if you (?:are not the intended|(?:have )?received this))"
)
# A disclaimer has several of these. Someone's own "this is confidential" has one.
LEGAL_PHRASES = _any(
    r"confidenti[ae]l|confidencial|privileged|intended (?:only|solely|recipient|for)|addressee|in error"
    r"|by mistake|(?:notify|contact|inform) the sender|delete|destroy|prohibited|unauthori[sz]ed|liability"
    r"|vertraulich|absender|adressat|destinata[ir]"
)
# What people put under their names. It counts only where a signature has begun.
FOOTER_PHRASES = _any(
    rf"{LEGAL_PHRASES.pattern}|\b(?:(?:follow|like|find|join|visit|rate|contact|call) us|connect\b|subscribe"
    r"|unsubscribe|newsletter|(?:visit|see|read|download|search|check out|view|explore) (?:our|my)\b"
    r"|(?:book|schedule) (?:a |an |some )?(?:time|meeting|call|demo|appointment)|ask (?:me|us) about|hiring"
    r"|working (?:days|hours|pattern)|office hours|i work|pronouns|registered|rights reserved|privacy"
    r"|this (?:e-?mail|message|communication|office)|environment|before (?:you )?print|go green|fraud"
    r"|me (?:on|at) [+(]?\d{3}"
    r"|referral|we acknowledge|how did (?:we|i) do|linkedin|twitter|facebook|instagram)"
)
WORKPLACE = _any(
    r"\b(?:ltd|limited|inc|llc|llp|plc|gmbh|corp|corporation|university|college|department|dept|manager"
    r"|director|engineer|officer|president|vp|c[efot]o|founder|head of|coordinator|consultant|analyst"
    r"|assistant|associate|administrator|specialist|professor|executive|partner|designer|developer|realtor"
    r"|counsel|attorney|editor|secretary|supervisor|representative|advis[eo]r|accountant|recruiter|ph\.?d)\b"
)
CLOSING = _any(
    r"(?:(?:many |with )?thanks(?: again| so much| a lot| in advance)?"
    r"|thank you(?: again| very much| so much)?"
    r"|thx|cheers|(?:thanks (?:and|&) )?(?:(?:with )?(?:best|kind|kindest|warm|warmest) )?regards|rgds|br"
    r"|best(?: wishes)?|all (?:the|my) best|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours|warmly"
    r"|respectfully(?: submitted| yours)?|cordially|take care|love|(?:talk|speak) soon|v/r"
    r"|(?:mit freundlichen|viele|beste|liebe) gr[üu]\w+(?: / \w+ regards)?|cordialement|saludos)[,.!]?$"
)
AFTERTHOUGHT = _any(r"(?:p\.? ?){1,3}s\b|(?:also|oh|and|but|btw|by the way|one more thing|edit|update)\b")
SALUTATIONS = word_set("hi hello hey dear good morning afternoon evening greetings")
NAME_PARTICLES = word_set("van von der den de del della di da du la le bin al el ter ten of and &")
# In title case these make a heading, not a name.
HEADING_WORDS = word_set(
    "steps items issues notes summary agenda update updates results plan project part order number details "
    "questions background overview status review report changes options links"
)
# Someone who is talking uses these. A slogan or an address seldom does.
SPEECH_WORDS = word_set("i i'm i'll i've me my you you're your it it's this that these don't not")
ENCLOSED = ("attached", "enclosed", "below")
