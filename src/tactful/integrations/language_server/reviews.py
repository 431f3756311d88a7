"""The findings in one version of a document, in the protocol's terms."""

from dataclasses import dataclass

from lsprotocol import types

from tactful._lazy import lazy
from tactful.checking.findings import Finding
from tactful.integrations.language_server.buffers import Buffer
from tactful.integrations.language_server.positions import Positions, touch

_QUICK_FIX = types.CodeActionKind.QuickFix


@dataclass(frozen=True)
class Review:
    uri: str
    version: int | None
    buffer: Buffer
    positions: Positions
    is_versioned: bool  # The editor takes a version with edits, and refuses them if the text has changed.

    @lazy
    def findings(self) -> list[Finding]:
        """Their suggestions are the quick ones, and are worked out only when they are read."""
        return self.buffer.findings("edits")

    @lazy
    def _reworded(self) -> list[Finding]:
        return self.buffer.findings(None)

    def diagnostics(self) -> list[types.Diagnostic]:
        return list(map(self._diagnostic, self.findings))

    def at(self, place: types.Range) -> list[int]:
        """The numbers of the findings there."""
        ranges = (self.positions.range(each.start, each.end) for each in self.findings)
        return [number for number, own in enumerate(ranges) if touch(place, own)]

    def hover(self, position: types.Position) -> types.Hover | None:
        findings = [self.findings[number] for number in self.at(types.Range(position, position))]
        if not findings:
            return None
        lines = [f"{finding.reason} ({finding.rule})" for finding in findings]
        if edits := findings[0].edits:
            reasons = dict.fromkeys(reason for edit in edits for reason in edit.reasons)
            lines += ["", _title(findings[0]), *(f"- {reason}" for reason in reasons)]
        # As Markdown, the writer's own words could turn into links and pictures.
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, "\n".join(lines)))

    def quick_fix(self, number: int) -> types.CodeAction | None:
        return self._action(self.findings[number])

    def rewording(self, number: int) -> types.CodeAction | None:
        return self._action(self._reworded[number])

    def offer_to_reword(self, number: int) -> types.CodeAction:
        data = {"uri": self.uri, "version": self.version, "number": number}
        diagnostic = self._diagnostic(self.findings[number])
        return types.CodeAction("Reword this sentence", _QUICK_FIX, [diagnostic], data=data)

    def _diagnostic(self, finding: Finding) -> types.Diagnostic:
        kinds = types.DiagnosticSeverity
        return types.Diagnostic(
            self.positions.range(finding.start, finding.end),
            finding.reason,
            severity=kinds.Warning if finding.blocks else kinds.Information,
            code=finding.rule,
            source="tactful",
        )

    def _action(self, finding: Finding) -> types.CodeAction | None:
        edits = [types.TextEdit(self.positions.range(e.start, e.end), e.replacement) for e in finding.edits]
        if not edits:
            return None
        document = types.OptionalVersionedTextDocumentIdentifier(self.uri, self.version)
        change = (
            types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, edits)])
            if self.is_versioned
            else types.WorkspaceEdit(changes={self.uri: edits})
        )
        return types.CodeAction(_title(finding), _QUICK_FIX, [self._diagnostic(finding)], edit=change)


def _title(finding: Finding) -> str:
    words = " ".join((finding.suggestion or "").split())
    return f'Change to "{words}"' if words else "Drop this sentence"
