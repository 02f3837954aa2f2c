"""How to reach Kafka. Only the operator says so, never a request."""

import os
from typing import Any

import msgspec

from sieved.errors import InvalidInput

_PREFIX = "SIEVED_KAFKA_"
_CHOICES = {
    "security_protocol": ("PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"),
    "sasl_mechanism": ("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"),
}


class KafkaSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    servers: list[str]
    security_protocol: str = "PLAINTEXT"
    ssl_cafile: str | None = None
    ssl_certfile: str | None = None
    ssl_keyfile: str | None = None
    ssl_password: str | None = None
    sasl_mechanism: str | None = None
    sasl_username: str | None = None
    sasl_password: str | None = None
    session_timeout_ms: int = 10_000

    @staticmethod
    def from_environment(servers: str) -> "KafkaSettings":
        given: dict[str, Any] = {
            name.removeprefix(_PREFIX).lower(): value
            for name, value in os.environ.items()
            if name.startswith(_PREFIX) and value
        }
        given["servers"] = [server.strip() for server in servers.split(",")]
        try:
            settings = msgspec.convert(given, KafkaSettings, strict=False)
        except msgspec.ValidationError as error:
            raise InvalidInput(f"a {_PREFIX}* variable is wrong: {error}") from None
        settings._check()
        return settings

    def _check(self) -> None:
        """A setting that would be ignored could leave a connection less safe than was meant."""
        for server in self.servers:
            host, _, port = server.rpartition(":")
            if not host or "/" in host or not port.isdecimal():
                raise InvalidInput(f"a Kafka server is HOST:PORT, not {server!r}")
        for name, value in msgspec.structs.asdict(self).items():
            variable, layer = _PREFIX + name.upper(), name.partition("_")[0].upper()
            if value and value not in _CHOICES.get(name, [value]):
                raise InvalidInput(f"{variable} must be one of {', '.join(_CHOICES[name])}")
            in_use = layer in self.security_protocol.split("_")
            if value and layer in ("SSL", "SASL") and not in_use:
                raise InvalidInput(f"{variable} needs a {_PREFIX}SECURITY_PROTOCOL with {layer}")
            if not value and layer == "SASL" and in_use:
                raise InvalidInput(f"{self.security_protocol} needs {variable}")
            if value and name.endswith("file") and not os.access(value, os.R_OK):
                raise InvalidInput(f"{variable} names a file that cannot be read")

    def client_options(self) -> dict[str, Any]:
        """What kafka-python's three clients have in common."""
        options = msgspec.structs.asdict(self)
        del options["session_timeout_ms"]
        options["bootstrap_servers"] = options.pop("servers")
        options["sasl_plain_username"] = options.pop("sasl_username")
        options["sasl_plain_password"] = options.pop("sasl_password")
        timing = {"bootstrap_timeout_ms": 3000, "reconnect_backoff_max_ms": 1000}
        return options | timing | {"client_id": "sieved"}
