"""A shop's phrases as a proposer: one may open a reply, and one may close it."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from tactful.bots.domain import Phrase
from tactful.bots.manner import is_courteous
from tactful.bots.phrase_placement import changes_for
from tactful.rewriting.aim import LEVELS, Aim
from tactful.rewriting.candidate import Candidate
from tactful.rewriting.checks import fault_in
from tactful.rewriting.choice import gains_over, scored
from tactful.rewriting.editing.draft import draft
from tactful.rewriting.editing.source import Source
from tactful.rewriting.leftovers import takes_no_courtesy
from tactful.rewriting.proposal import Proposal
from tactful.rewriting.proposers import Stage

# A phrase for one of these says more than one that suits any answer.
_PARTICULAR = {"purchase", "clarified", "waited", "thanked"}
_REGRETS = ("Apology", "Regret")
_SHORTLIST = 3


@dataclass(frozen=True)
class ShopPhrases:
    """The phrases that fit one end of one reply."""

    reply: str  # As the bot wrote it.
    turns: frozenset[str]
    phrases: Sequence[Phrase]
    spare: Sequence[Phrase] = ()  # For bad news that nothing else has softened.
    stage: Stage = "edges"
    is_cheap: bool = True

    def propose(self, source: Source, aim: Aim) -> Sequence[Proposal]:
        is_edited = source.message.text != self.reply
        # A "please" later on is no regret for bad news.
        lacks_regret = "bad-news" in self.turns and source.analysis.strategies.isdisjoint(_REGRETS)
        is_done = aim.level == LEVELS["polite"] and is_edited and is_courteous(source) and not lacks_regret
        if aim.goal is None or aim.level == "meant" or is_done or takes_no_courtesy(source):
            return ()
        apt = [phrase for phrase in self.phrases if _PARTICULAR & self.turns.intersection(phrase.turns)]
        (now,) = scored([Candidate.of(source)], aim)
        for phrases in (apt, self.phrases, self.spare if lacks_regret else ()):
            proposals = list(_shortlist(source, phrases, aim))
            if gains_over(now, proposals, aim, aim.goal):
                return proposals
        return ()


def _shortlist(source: Source, phrases: Sequence[Phrase], aim: Aim) -> Iterator[Proposal]:
    """A few of the phrases, drawn so that the shop's favourites come up most."""
    draw = random.Random(source.message.text.encode(errors="surrogatepass"))
    order = sorted(phrases, key=lambda phrase: draw.expovariate(math.sqrt(phrase.count)))
    made = (Proposal(source, draft(source, changes_for(source, phrase))) for phrase in order)
    for proposal in islice((each for each in made if each.edits and not fault_in(each)), _SHORTLIST):
        added = proposal.after.analysis.strategies - source.analysis.strategies
        if added.isdisjoint(aim.circumstance.unreliable):
            yield proposal
