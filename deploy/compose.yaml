# A team server on one machine. docs/team-server.md says what goes into .env, beside this file.
name: parapet

x-parapet: &parapet
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    PARAPET_DATABASE_URL: postgres://parapet:${POSTGRES_PASSWORD:?set it in .env}@postgres/parapet
    PARAPET_VAULT_KEY: ${PARAPET_VAULT_KEY:?set it in .env}
    PARAPET_PUBLIC_URL: https://${SITE_NAME:?set it in .env}
    PARAPET_TRUSTED_PROXIES: 172.28.0.0/24
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 30s

services:
  server:
    <<: *parapet
    command: [serve, --host, 0.0.0.0, --no-jobs]

  worker:
    <<: *parapet
    command: [worker, --port, '7273']
    deploy:
      replicas: 2

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: parapet
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    shm_size: 256mb
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, parapet]
      interval: 5s
    restart: unless-stopped

  proxy:
    image: caddy:2
    command: [caddy, reverse-proxy, --from, '${SITE_NAME}', --to, 'server:7273']
    ports: ['80:80', '443:443']
    volumes:
      - certificates:/data
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.0.0/24

volumes:
  data:
  postgres:
  certificates:
