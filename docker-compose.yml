# PostgreSQL, the API and any number of workers. Both secrets come from the environment or from a .env file:
#
#   [ -f .env ] || printf 'POSTGRES_PASSWORD=%s\nDRYRACK_ADMIN_TOKEN=%s\n' "$(openssl rand -hex 24)" "$(openssl rand -hex 24)" > .env
#   docker compose up --build --scale worker=4
name: dryrack

x-database: &database
  DRYRACK_DATABASE: jdbc:postgresql://postgres:5432/dryrack?user=dryrack&password=${POSTGRES_PASSWORD:?set it to letters and digits, as it goes into a URL}

x-dryrack: &dryrack
  build: .
  restart: unless-stopped
  stop_grace_period: 45s
  depends_on:
    postgres:
      condition: service_healthy

services:
  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_DB: dryrack
      POSTGRES_USER: dryrack
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to letters and digits, as it goes into a URL}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that first creates the database listens only on its Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=dryrack]
      interval: 5s
      retries: 12

  api:
    <<: *dryrack
    command: [serve, --threads, "0"]
    environment:
      <<: *database
      DRYRACK_ADMIN_TOKEN: ${DRYRACK_ADMIN_TOKEN:?set it to a long random secret}
      # The name by which other containers reach it. Add any that users reach it by.
      DRYRACK_HOST: ${DRYRACK_HOST:-api}
    ports:
      - 127.0.0.1:8080:8080

  worker:
    <<: *dryrack
    command: [worker, --alive-file, /tmp/alive]
    environment:
      <<: *database
      DRYRACK_THREADS: ${DRYRACK_THREADS:-}
    healthcheck:
      test: [CMD-SHELL, "find /tmp/alive -mmin -1 | grep -q ."]

volumes:
  postgres:
