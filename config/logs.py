import logging


class BriefRefusals(logging.Filter):
    """A refused request is no fault in the code, so it gets one line and no traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security."):
            record.exc_info = None
        return True
