# PostgreSQL and two instances, on ports 8080 and 8081. The secrets come from the environment, or from .env here.
name: esclusa

x-instance: &instance
  build:
    context: ../../functions/target
    dockerfile: ../../infra/Containerfile
  environment:
    ESCLUSA_DB_URL: postgresql://esclusa:${POSTGRES_PASSWORD:?letters and digits}@postgres:5432/esclusa
    ESCLUSA_MASTER_KEY: ${ESCLUSA_MASTER_KEY:?32 or more characters}
    ESCLUSA_ADMIN_TOKEN: ${ESCLUSA_ADMIN_TOKEN:?the token of the operator}
    ESCLUSA_ACCESS_KEY_ID: ${ESCLUSA_ACCESS_KEY_ID:?a key of the account default}
    ESCLUSA_ACCESS_KEY_SECRET: ${ESCLUSA_ACCESS_KEY_SECRET:?the secret of that key}
  depends_on:
    postgres:
      condition: service_healthy
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  restart: unless-stopped
  # Requests in flight get 20 s to finish.
  stop_grace_period: 25s

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: esclusa
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?letters and digits}
    volumes:
      - data:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while the image sets up a new database, a temporary server answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=esclusa]
      interval: 2s
      retries: 30
    restart: unless-stopped

  esclusa-1:
    <<: *instance
    ports: ["127.0.0.1:8080:8080"]

  esclusa-2:
    <<: *instance
    ports: ["127.0.0.1:8081:8080"]

volumes:
  data:
