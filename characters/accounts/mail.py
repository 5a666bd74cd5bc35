"""Mail that cannot be sent is news for the admins, who would not find it in the log."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from characters.operations.notices import tell_admins


class MailFailed(Exception):
    pass


@contextmanager
def watched() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:  # smtplib's errors are OSErrors.
        logging.getLogger(__name__).error("Mail could not be sent: %r", error)
        tell_admins(
            "Someone asked for a new password, and the mail could not be sent. The server’s log "
            "has the cause. Until it is mended, you can set passwords under Users in the admin."
        )
        raise MailFailed from error
