"""The engine `edits`: rules alone."""

from tactful.restyling.engine import Attempt, Task
from tactful.restyling.enriched import enriched_edits
from tactful.restyling.minimal import minimal_edits
from tactful.rewriting.candidate import Candidate


def restyle_by_rules(task: Task) -> Attempt:
    source = task.source
    if task.direction == "enriched":
        return Attempt(enriched_edits(task))
    # Where dropping words fails a check, dropping case and punctuation may still pass.
    for drops_words in (True, False):
        edits = minimal_edits(source, task.steps, task.random(), drops_words)
        if checked := Candidate.of(source).edited(edits):
            return Attempt(checked.edits)
    return Attempt(())
