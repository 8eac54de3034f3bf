"""The threads that answer requests. Each live page holds one for as long as it is open."""

from typing import Any

from waitress.task import ThreadedTaskDispatcher

_MOST_THREADS = 96


class GrowingDispatcher(ThreadedTaskDispatcher):
    """Starts a thread only when all are busy, since each one that has worked keeps some memory."""

    _is_shut_down = False

    def add_task(self, task: Any) -> None:
        with self.lock:
            wanted = min(self.active_count + len(self.queue) + 1, _MOST_THREADS)
        if wanted > len(self.threads) and not self._is_shut_down:
            self.set_thread_count(wanted)
        super().add_task(task)

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        self._is_shut_down = True
        return super().shutdown(cancel_pending, timeout)
