import threading
from itertools import count, islice

import pytest

from tactful.running.threads import map_in_order


def test_order_holds_when_a_later_item_finishes_first():
    second_done = threading.Event()

    def work(item):
        if item == 1:
            assert second_done.wait(30)
        if item == 2:
            second_done.set()
        return item

    assert list(map_in_order(work, range(100), workers=2)) == list(range(100))


@pytest.mark.parametrize("workers", [1, 3])
def test_an_endless_input_is_read_only_a_little_ahead(workers):
    items = count()
    assert list(islice(map_in_order(str, items, workers), 3)) == ["0", "1", "2"]
    assert next(items) < 50


def test_the_first_item_runs_before_any_thread():
    threads = list(map_in_order(lambda _: threading.current_thread(), range(3), workers=2))
    assert [thread is threading.current_thread() for thread in threads] == [True, False, False]


def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(map_in_order(lambda n: 1 / n, [1, 2, 0, 3], workers=2))
