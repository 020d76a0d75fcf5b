# nginx, replicas of the service, a cache and PostgreSQL. docs/operating.md has the steps.
# Settings come from the environment or a .env file.

x-logging: &logging
  driver: json-file
  options: { max-size: 20m, max-file: "5" }

x-service: &service
  build: .
  restart: unless-stopped
  logging: *logging
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  stop_grace_period: 35s
  environment:
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it to the output of openssl rand -hex 32}@cache:6379
    EIGHTOFF_SCORES_URL: postgresql://eightoff:${POSTGRES_PASSWORD:?set it to the output of openssl rand -hex 32. If your scores are in Redis, see CHANGELOG.md}@scores/eightoff
    EIGHTOFF_SECRET: ${EIGHTOFF_SECRET:?set it to the output of openssl rand -hex 32}
    EIGHTOFF_PROXIES: ${EIGHTOFF_PROXIES:-1}
    EIGHTOFF_API_KEYS: ${EIGHTOFF_API_KEYS:-}
    EIGHTOFF_SIGNUP: ${EIGHTOFF_SIGNUP:-}
    EIGHTOFF_CORS_ORIGINS: ${EIGHTOFF_CORS_ORIGINS:-}
    EIGHTOFF_FRAME_ANCESTORS: ${EIGHTOFF_FRAME_ANCESTORS:-}
    EIGHTOFF_RATE_LIMIT: ${EIGHTOFF_RATE_LIMIT:-}
    EIGHTOFF_OPERATOR_RATE_LIMIT: ${EIGHTOFF_OPERATOR_RATE_LIMIT:-}
    EIGHTOFF_STORAGE_LIMIT: ${EIGHTOFF_STORAGE_LIMIT:-}
    EIGHTOFF_SEARCHES: ${EIGHTOFF_SEARCHES:-}
    EIGHTOFF_LOG_REQUESTS: ${EIGHTOFF_LOG_REQUESTS:-}
    SCRIPT_NAME: ${SCRIPT_NAME:-}
    EIGHTOFF_WEBHOOK_URL: ${EIGHTOFF_WEBHOOK_URL:-}
    EIGHTOFF_WEBHOOK_SECRET: ${EIGHTOFF_WEBHOOK_SECRET:-}
  depends_on:
    cache: { condition: service_healthy }
    scores: { condition: service_healthy }

x-redis: &redis
  image: redis:7.4-alpine
  logging: *logging
  environment:
    REDISCLI_AUTH: ${REDIS_PASSWORD}
  healthcheck:
    test: [CMD-SHELL, redis-cli ping | grep -q PONG]
    interval: 5s
    timeout: 3s
    start_period: 5m

services:
  nginx:
    image: nginx:1.28-alpine
    restart: unless-stopped
    logging: *logging
    ports: ["${PORT:-8000}:8080"]
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/nginx-site:/etc/nginx/site:ro
    depends_on:
      app: { condition: service_healthy }
    healthcheck:
      # Docker passes its own HTTP_PROXY on to containers, and wget would use it.
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:8080${SCRIPT_NAME:-}/health"]
      interval: 10s
      timeout: 5s

  # The image has its own health check.
  app:
    <<: *service
    command: [serve, --host, 0.0.0.0, --workers, "${WORKERS:-2}"]
    deploy:
      replicas: ${REPLICAS:-2}

  relay:
    <<: *service
    command: [relay]
    profiles: [webhooks]
    # It has no port to check: it retries for as long as it runs.
    healthcheck:
      disable: true

  cache:
    <<: *redis
    command: [redis-server, /etc/redis.conf, --requirepass, "${REDIS_PASSWORD}"]
    restart: unless-stopped
    volumes:
      - ./deploy/redis-cache.conf:/etc/redis.conf:ro

  scores:
    # Another major version cannot open this one's files.
    image: postgres:17-alpine
    entrypoint: [sh, /guard.sh, /old-scores, docker-entrypoint.sh]
    command: [postgres, --max_connections=300]
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: eightoff
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to the output of openssl rand -hex 32. If your scores are in Redis, see CHANGELOG.md}
      SCORES_MOVED_TO: ${SCORES_MOVED_TO:-}
    healthcheck:
      # Over TCP, since the server that first makes the database listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, eightoff]
      interval: 5s
      timeout: 3s
      start_period: 60s
    volumes:
      - scores-postgres:/var/lib/postgresql/data
      - scores:/old-scores:ro
      - ./deploy/scores-guard.sh:/guard.sh:ro

  # Serves scores that an earlier release kept in Redis, for `eightoff import` to read.
  old-scores:
    <<: *redis
    command: [redis-server, --appendonly, "yes", --save, "", --requirepass, "${REDIS_PASSWORD}"]
    profiles: [upgrade]
    volumes:
      - scores:/data

volumes:
  scores:
  scores-postgres:
