# Copy env.example to .env and fill it in, then: docker compose up --build --detach
name: sueca-club

x-service: &service
  restart: unless-stopped
  logging:
    driver: local
  # Each connection is an open file, and Docker's default can be as low as 1,024.
  ulimits:
    nofile: 65536

x-site: &site
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]
  volumes: ["data:/data"]
  environment:
    SUECA_HTTPS_HOST: ${SUECA_HTTPS_HOST:?Set it in .env to the name of the site}
    SUECA_SECRET_KEY: ${SUECA_SECRET_KEY:?Set it in .env to 50 or more random characters}
    SUECA_LANGUAGE: ${SUECA_LANGUAGE:-}
    DATABASE_URL: postgres://sueca@postgres/sueca
    # Apart from the address, where some characters would need escaping.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set it in .env to a random password}
    REDIS_URL: redis://redis:6379/0

x-tasks: &tasks
  <<: *site
  # The web service migrates.
  depends_on:
    web: {condition: service_healthy}
  healthcheck:
    test: [CMD, sueca-club, worker, --check]
    interval: 60s
    timeout: 30s
    start_period: 60s

services:
  web:
    <<: *site
    command: [serve, --host, 0.0.0.0, --no-worker, --processes, "${WEB_PROCESSES:-2}"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      timeout: 10s
      start_period: 5m

  worker:
    <<: *tasks
    command: [worker, --queue, draws]

  # Apart, so that a draw never waits behind the ratings.
  background:
    <<: *tasks
    command: [worker, --queue, background, --concurrency, "1"]

  beat:
    <<: *tasks
    command: [beat]

  postgres:
    <<: *service
    image: postgres:15-bookworm
    shm_size: 256mb
    environment:
      POSTGRES_USER: sueca
      POSTGRES_PASSWORD: *password
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # By TCP, because the server that sets up a new database listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sueca]
      interval: 5s
      start_period: 60s

  redis:
    <<: *service
    image: redis:7-bookworm
    # It holds nothing that must be kept. When it is full, cached pages go and messages stay.
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, volatile-lru]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    <<: *service
    image: caddy:2
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      SUECA_HTTPS_HOST: ${SUECA_HTTPS_HOST}
      CADDY_UPSTREAM: web:8000
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 30s

volumes:
  data:
  postgres:
  certificates:
