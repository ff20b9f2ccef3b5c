# A server and two workers that share no disk. docs/scaling.md says how to use it.

x-pesterbox: &pesterbox
  build: . # with no `image`, since two builds of one tag would race
  shm_size: 1gb
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://pesterbox:${SERVICES_PASSWORD:?put one in .env}@postgres/pesterbox
    REDIS_URL: redis://redis/0
    PESTERBOX_API_KEY: ${PESTERBOX_API_KEY:?put one in .env}
    PESTERBOX_SECRET_KEY: ${PESTERBOX_SECRET_KEY:?put one in .env}
    PESTERBOX_S3_BUCKET: screenshots
    AWS_ENDPOINT_URL: http://s3:8333
    AWS_ACCESS_KEY_ID: pesterbox
    AWS_SECRET_ACCESS_KEY: ${SERVICES_PASSWORD}
    ANTHROPIC_API_KEY:
    OPENAI_API_KEY:
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
    s3: { condition: service_healthy }

services:
  server:
    <<: *pesterbox
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *pesterbox
    command: [worker]
    stop_grace_period: 10m
    deploy: { replicas: 2 }

  postgres:
    image: postgres:17
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: pesterbox
      POSTGRES_PASSWORD: ${SERVICES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1]
      interval: 2s
      retries: 30

  redis:
    image: redis:7

  s3:
    image: chrislusf/seaweedfs
    command: [server, -dir=/data, -s3]
    environment:
      AWS_ACCESS_KEY_ID: pesterbox
      AWS_SECRET_ACCESS_KEY: ${SERVICES_PASSWORD}
    volumes: ["s3:/data"]
    healthcheck: # which also makes the bucket
      test: echo s3.bucket.create -name screenshots | weed shell; echo s3.bucket.list | weed shell | grep -q screenshots
      interval: 5s
      retries: 30

volumes:
  postgres:
  s3:
