# From the repository's root: docker build -f docker/server.Dockerfile -t gpuvitals .
ARG BUILD_IMAGE=node:24-bookworm
ARG RUN_IMAGE=node:24-bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY . .
RUN npm install --global "$(node -p 'require("./package.json").packageManager')" \
 && pnpm install --frozen-lockfile --ignore-scripts \
 && npm pack --silent --pack-destination /tmp
RUN npm install --global --prefix /opt/server --no-audit --no-fund /tmp/gpuvitals-*.tgz \
 && install -D -t /opt/server/bin docker/demo.sh docker/healthcheck.mjs

FROM ${RUN_IMAGE}
COPY --from=build /opt/server /opt/server
RUN install -d -o 1000 -g 1000 -m 700 /data
ENV PATH=/opt/server/bin:$PATH GPUVITALS_SERVER_DATA=/data GPUVITALS_SERVER_HOST=0.0.0.0
USER 1000:1000
VOLUME /data
EXPOSE 7483
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["healthcheck.mjs"]
ENTRYPOINT ["gpuvitals"]
CMD ["serve"]
