"""What a room allows. Each limit is above what a lecture hall behind one address needs."""

import time

MOST_ROOMS = 200
MOST_LEARNERS = 1000  # in one room
MOST_SOCKETS = 3000  # on the server
MOST_TABS = 4  # of one learner
MOST_EVENTS = 3000  # one learner's answers and moves
MOST_TRIES = 20  # at one question
MOST_MESSAGE_BYTES = 2048
MOST_UNSENT = 200  # messages that wait for a phone which has stopped reading
MESSAGES = (60, 10.0)  # on one socket: how many at once, and then how many a second
WRONG_CODES = (1000, 1.0)  # from one address
SILENT_SECONDS = 120.0  # a socket that has not joined is closed after this long without a message


class RateLimit:
    """A token bucket."""

    def __init__(self, burst: int, each_second: float) -> None:
        self.burst, self.each_second = burst, each_second
        self.left, self.at = float(burst), time.monotonic()

    @property
    def is_spent(self) -> bool:
        now = time.monotonic()
        self.left, self.at = min(self.burst, self.left + (now - self.at) * self.each_second), now
        return self.left < 1

    def spend(self) -> bool:
        """Whether there was one left."""
        if self.is_spent:
            return False
        self.left -= 1
        return True
