# A gateway, two workers and a scheduler on one machine. docs/operate/running.md explains it.
name: salescoach

x-salescoach: &salescoach
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 40s # turns get 20 seconds to finish
  env_file:
    - { path: .env, format: raw } # or Compose would expand each $ in a key or a password
  environment:
    SALESCOACH_RAW_ENV: "true" # so Salescoach reads the quotes and comments of .env itself
    # A container cannot see the host's time zone, and in UTC "today" would be the wrong day for hours.
    TZ: ${SALESCOACH_TIME_ZONE:?Put your team's time zone in .env, such as Asia/Shanghai}
    SALESCOACH_HOME: /data
    SALESCOACH_LOG_FORMAT: ${SALESCOACH_LOG_FORMAT:-json}
    SALESCOACH_STATE_URL: postgresql://salescoach:${POSTGRES_PASSWORD}@postgres/salescoach
    REDIS_URL: redis://redis
  volumes:
    - home:/data # the built-in CRM and the configuration, which every role must share
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  gateway:
    <<: *salescoach
    command: [serve, --host, 0.0.0.0, --role, gateway]
    ports:
      - 127.0.0.1:10000:10000

  worker:
    <<: *salescoach
    command: [serve, --host, 0.0.0.0, --role, worker]
    deploy:
      replicas: 2

  scheduler:
    <<: *salescoach
    command: [serve, --host, 0.0.0.0, --role, scheduler]

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: salescoach
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a password of letters and digits in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, salescoach]
      interval: 5s
      retries: 12

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, ""] # it holds nothing that has to last
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  home:
  postgres:
