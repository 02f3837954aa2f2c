# The API prints its admin key once, on the first start, unless SIEVED_ADMIN_KEY is set.
name: sieved

x-sieved: &sieved
  build: .
  restart: unless-stopped
  stop_grace_period: 60s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  volumes: [kernels:/data]
  networks: [default, store]
  depends_on:
    redis: {condition: service_healthy}
    kafka: {condition: service_healthy}

x-settings: &settings
  SIEVED_STORE: redis://redis:6379
  SIEVED_KAFKA: kafka:19092

services:
  api:
    <<: *sieved
    command: [serve]
    environment:
      <<: *settings
      SIEVED_ADMIN_KEY: ${SIEVED_ADMIN_KEY:-}
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *sieved
    command: [worker]
    environment: *settings

  # Only sieved can reach it: it has no published port, and a network of its own.
  redis:
    image: redis:7.4
    command:
      [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    restart: unless-stopped
    volumes: [redis:/data]
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 30

  kafka:
    image: apache/kafka:4.1.1
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: INSIDE://:19092,OUTSIDE://:9092,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,OUTSIDE://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,OUTSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    ports: ["127.0.0.1:9092:9092"]
    volumes: [kafka:/var/lib/kafka/data]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 10s
      timeout: 20s
      start_period: 60s

networks:
  store: {internal: true}

volumes:
  kafka:
  kernels:
  redis:
