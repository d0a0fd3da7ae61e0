# Build from the repository's root: docker build -f deploy/Dockerfile -t parapet .
FROM node:24-bookworm AS build
WORKDIR /app
COPY . .
# Installing also builds, through the package's prepare script.
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
# For names in any script in a PDF.
RUN apt-get update \
  && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/out out
USER node
ENV PARAPET_DATA_DIR=/data
EXPOSE 7273
HEALTHCHECK --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:7273/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["node", "bin/parapet.js"]
CMD ["serve", "--host", "0.0.0.0"]
