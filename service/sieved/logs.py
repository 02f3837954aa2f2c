"""One line for each event, as JSON or text. What users chose goes in `extra`, and is quoted."""

import json
import logging
from datetime import UTC, datetime
from typing import Any

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


def _details(record: logging.LogRecord) -> dict[str, Any]:
    return {name: value for name, value in vars(record).items() if name not in _STANDARD}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        event = {"time": time, "level": record.levelname.lower(), "logger": record.name}
        event |= {"message": record.getMessage()} | _details(record)
        if record.exc_info:
            event["traceback"] = self.formatException(record.exc_info)
        return json.dumps(event, default=str)


class TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        details = "".join(f" {name}={value!r}" for name, value in _details(record).items())
        return f"{self.formatTime(record, '%H:%M:%S')} {record.levelname} {record.message}{details}"


class KafkaThinner(logging.Filter):
    """While a broker is away its client logs every attempt. One from each place is enough."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("kafka."):
            if record.created < self._quiet_until.get((record.name, record.lineno), 0):
                return False
            self._quiet_until[record.name, record.lineno] = record.created + 60
        return True


def configuration(log_format: str) -> dict[str, Any]:
    formatter = "JsonFormatter" if log_format == "json" else "TextFormatter"
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"()": f"{__name__}.{formatter}"}},
        "filters": {"thin": {"()": f"{__name__}.KafkaThinner"}},
        "handlers": {
            "stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["thin"]}
        },
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "sieved": {"level": "INFO"},
            "uvicorn": {"level": "INFO"},
            "kafka": {"level": "ERROR"},
        },
    }
