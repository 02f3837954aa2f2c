"""TLS and SASL, and a broker that is away or comes back with less."""

import os
import subprocess
import threading

import pytest
from kafka import KafkaAdminClient, KafkaConsumer
from kafka.errors import KafkaError

from sieved.kafka.clients import connected
from tests.processes import KafkaBroker, free_port, required, sieved_server, wait_until
from tests.topics import Subscribed, Topic


def self_signed(folder, name):
    key, certificate = folder / f"{name}.key", folder / f"{name}.crt"
    command = [required("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2"]
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(
        [*command, *subject, "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    (both := folder / f"{name}.pem").write_text(key.read_text() + certificate.read_text())
    return both, certificate


@pytest.mark.parametrize("client_class", [KafkaAdminClient, KafkaConsumer])
def test_a_failed_connection_leaves_no_thread(client_class):
    before = set(threading.enumerate())
    with pytest.raises(KafkaError):
        connected(
            client_class, bootstrap_servers=f"127.0.0.1:{free_port()}", bootstrap_timeout_ms=100
        )
    assert wait_until(lambda: set(threading.enumerate()) <= before, 5)


def test_sasl_over_tls_and_a_broker_that_comes_and_goes(tmp_path):
    plain, secure = free_port(), free_port()
    (keystore, trusted), (_, stranger) = (
        self_signed(tmp_path, name) for name in ("broker", "other")
    )
    login = 'org.apache.kafka.common.security.plain.PlainLoginModule required user_sieved="secret";'
    broker = KafkaBroker(
        f"listeners=PLAINTEXT://127.0.0.1:{plain},SASL_SSL://127.0.0.1:{secure},CONTROLLER://{{controller}}",
        "listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT",
        "sasl.enabled.mechanisms=PLAIN",
        f"listener.name.sasl_ssl.plain.sasl.jaas.config={login}",
        "ssl.keystore.type=PEM",
        f"ssl.keystore.location={keystore}",
        port=plain,
    )

    def server(password="secret", authority=trusted):
        return sieved_server(
            f"sqlite:///{tmp_path}/store.db",
            *("--kafka", f"127.0.0.1:{secure}"),
            SIEVED_KAFKA_SECURITY_PROTOCOL="SASL_SSL",
            SIEVED_KAFKA_SSL_CAFILE=str(authority),
            SIEVED_KAFKA_SASL_MECHANISM="PLAIN",
            SIEVED_KAFKA_SASL_USERNAME="sieved",
            SIEVED_KAFKA_SASL_PASSWORD=password,
        )

    with broker:
        topic, dead = Topic(broker.address), Topic(broker.address)
        topic.send([1], b"bad")
        spec = {"template": {"k": 1}, "dead_letter_topic": dead.name}
        for wrong in ({"password": "mistaken"}, {"authority": stranger}):
            with server(**wrong) as refused:
                status = Subscribed(refused.http, topic, **spec).reaches(
                    state="waiting", consumed=0
                )
                assert "TLS or SASL" in Subscribed(refused.http, topic, **spec).reason_with(
                    "Kafka broker"
                )
                assert "mistaken" not in refused.output + str(status)
        with server() as accepted:
            subscription = Subscribed(accepted.http, topic, **spec)
            subscription.reaches(state="running", ingested=1, skipped=1)
            assert dead.count() == 1
            broker.stop()
            assert subscription.reason_with("unreachable")
            assert (
                accepted.http.post(f"/v1/summaries/{topic.name}/items", json=[2]).json()["seen"]
                == 2
            )
            assert "secret" not in accepted.output


def test_offsets_that_a_broker_lost_and_uses_again_are_read_as_new(tmp_path):
    store = f"sqlite:///{tmp_path}/store.db"
    with KafkaBroker() as broker, sieved_server(store, "--kafka", broker.address) as server:
        topic = Topic(broker.address)
        topic.send([0], [1])
        (segment,) = broker.data.glob(f"log/{topic.name}-0/*.log")
        flushed_bytes = segment.stat().st_size
        topic.send([2], [3], [4])
        subscription = Subscribed(server.http, topic, template={"k": 9})
        subscription.reaches(consumed=5)
        broker.stop()
        os.truncate(segment, flushed_bytes)  # as a power cut would
        broker.start()
        (notice,) = wait_until(lambda: subscription.status()["notices"], pause=0.2)
        assert notice["code"] == "log_truncated"
        topic.send([5])
        subscription.reaches(consumed=6, lag=0)
        assert server.http.get(f"/v1/summaries/{topic.name}").json()["seen"] == 6
