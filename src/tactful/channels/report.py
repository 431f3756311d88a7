"""A channel as a table for people."""

import textwrap

from tactful.channels.channel import Channel
from tactful.strategies.catalogue import catalogue

_VERDICTS = ("at risk", "safe", "unknown")


def channel_report(channel: Channel) -> str:
    """The worst survivors first. A dash stands for a figure that the channel does not have."""
    title = f"{channel.name}: {channel.description}" if channel.description else channel.name
    lines = [
        _printable(title),
        "",
        _line("Strategy", "Survives", "Messages", "Verdict"),
    ]
    verdicts = {name: _verdict(channel, name) for name in catalogue()}
    for name in sorted(verdicts, key=lambda n: (_VERDICTS.index(verdicts[n]), channel.survival.get(n, 1), n)):
        rate = f"{channel.survival[name]:.1%}" if name in channel.survival else "-"
        lines.append(_line(name, rate, str(channel.counts.get(name, "-")), verdicts[name]))
    if lost := sorted(wording for wording, rate in channel.wordings.items() if rate < 0.5):
        lines += ["", *textwrap.wrap(_printable(f"Wordings at risk: {'; '.join(lost)}"))]
    return "\n".join(lines)


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def _verdict(channel: Channel, strategy: str) -> str:
    return "at risk" if strategy in channel.at_risk else "unknown" if strategy in channel.unknown else "safe"


def _line(strategy: str, rate: str, count: str, verdict: str) -> str:
    return f"{strategy:<16}{rate:>9}{count:>10}  {verdict}"
