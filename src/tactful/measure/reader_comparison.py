"""Sets a reader's weights beside the average reader's."""

from dataclasses import dataclass

from tactful.measure.reader_files import load_reader
from tactful.measure.readers import DEFAULT_READER, Reader


@dataclass(frozen=True, slots=True)
class WeightComparison:
    name: str
    average: float
    difference: float

    @property
    def reader(self) -> float:
        return self.average + self.difference


def compare_with_average(reader: Reader) -> list[WeightComparison]:
    """The intercept, and then the strategies, from the largest difference down."""
    average = load_reader("average")
    names = sorted({*average.weights, *reader.weights})
    if reader.linear:
        shift = reader.intercept - average.intercept
        rows = [WeightComparison(n, average.weight(n), reader.weight(n) - average.weight(n)) for n in names]
    else:
        shift = reader.intercept
        # The linear average knows only the paper's 18. For the rest, the catalogue's estimate stands in.
        usual = {name: average.weights.get(name, DEFAULT_READER.weight(name)) for name in names}
        rows = [WeightComparison(name, usual[name], reader.weights.get(name, 0.0)) for name in names]
    rows.sort(key=lambda row: -abs(row.difference))
    return [WeightComparison("(intercept)", average.intercept, shift), *rows]
