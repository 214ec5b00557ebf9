# Settings come from .env: see .env.example and docs/deployment.md.
name: factcheck-desk

x-desk: &desk
  build: .
  init: true
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgresql://factcheck:${POSTGRES_PASSWORD:?set it in .env, to the output of openssl rand -hex 32}@postgres/factcheck
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env, to the output of openssl rand -hex 32}@redis/0
    FACTCHECK_SECRET_KEY: ${FACTCHECK_SECRET_KEY:?set it in .env, to the output of openssl rand -hex 32}
    FACTCHECK_PORT: ${FACTCHECK_PORT:-8000}
    # Folders that .env names are on the host.
    FACTCHECK_HOME: /home/desk
    FACTCHECK_CACHE: /cache
  volumes:
    - cache:/cache
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-check: &check
  interval: 30s
  timeout: 20s
  start_period: 60s

services:
  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    command: [postgres, -c, max_connections=200, -c, shared_buffers=512MB, -c, random_page_cost=1.1, -c, jit=off]
    shm_size: 1gb
    environment:
      POSTGRES_USER: factcheck
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, to the output of openssl rand -hex 32}
      POSTGRES_INITDB_ARGS: --locale-provider=builtin --builtin-locale=C.UTF-8
    volumes:
      - postgres:/var/lib/postgresql
    logging: *logging
    healthcheck:
      # Over TCP, because the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=factcheck]
      interval: 5s
      retries: 30

  redis:
    image: redis:8
    restart: unless-stopped
    # Nothing is saved: Redis only wakes workers.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    logging: *logging
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 30

  migrate:
    <<: *desk
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *desk
    command: [serve, web, --host, 0.0.0.0]
    ports:
      - 127.0.0.1:${FACTCHECK_PORT:-8000}:${FACTCHECK_PORT:-8000}
    healthcheck:
      <<: *check
      test: [CMD, factcheck, serve, web, --check]

  fetch:
    <<: *desk
    command: [serve, fetch]
    healthcheck:
      <<: *check
      test: [CMD, factcheck, serve, fetch, --check]

  score: &score
    <<: *desk
    command: [serve, score]
    healthcheck:
      <<: *check
      test: [CMD, factcheck, serve, score, --check]

  reason:
    <<: *desk
    command: [serve, reason]
    # Time to save a step that has been paid for.
    stop_grace_period: 2m
    healthcheck:
      <<: *check
      test: [CMD, factcheck, serve, reason, --check]

  chores:
    <<: *desk
    command: [serve, chores]
    healthcheck:
      <<: *check
      test: [CMD, factcheck, serve, chores, --check]

  sweeper:
    <<: *desk
    command: [serve, sweeper]
    healthcheck:
      <<: *check
      test: [CMD, factcheck, serve, sweeper, --check]

  score-gpu:
    <<: *score
    profiles: [gpu]
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, count: 1, capabilities: [gpu]}

  ollama:
    image: ollama/ollama
    profiles: [ollama]
    restart: unless-stopped
    environment:
      OLLAMA_CONTEXT_LENGTH: ${FACTCHECK_LLM_CONTEXT:-8192}
    volumes:
      - ollama:/root/.ollama
    logging: *logging
    healthcheck:
      test: [CMD, ollama, list]
      interval: 30s

  searxng:
    image: searxng/searxng
    profiles: [searxng]
    restart: unless-stopped
    configs:
      - {source: searxng, target: /etc/searxng/settings.yml}
    # Its secret only signs its own pages, which nobody visits, so a new one at each start will do.
    entrypoint: [sh, -c, "SEARXNG_SECRET=$$(cat /proc/sys/kernel/random/uuid) exec /usr/local/searxng/entrypoint.sh"]
    logging: *logging
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:8080/healthz"]
      interval: 30s

configs:
  searxng:
    content: |
      use_default_settings: true
      search:
        formats: [html, json]

volumes:
  cache:
  ollama:
  postgres:
