# From the repository's root: docker build -f docker/agent.Dockerfile -t gpuvitals-agent .
ARG NODE_IMAGE=node:24-bookworm-slim
ARG BUILD_IMAGE=nvidia/cuda:12.9.1-devel-ubuntu24.04
ARG RUN_IMAGE=ubuntu:24.04

FROM ${NODE_IMAGE} AS node

FROM ${BUILD_IMAGE} AS build
COPY --from=node /usr/local /opt/node
ENV PATH=/opt/node/bin:$PATH
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends cmake g++ make libopenmpi-dev xz-utils
WORKDIR /source
COPY . .
RUN npm install --global "$(node -p 'require("./package.json").packageManager')" \
 && pnpm install --frozen-lockfile --ignore-scripts \
 && mkdir /opt/gpuvitals \
 && tar -xf "$(scripts/build-agent-archive)" -C /opt/gpuvitals --strip-components=1

FROM ${RUN_IMAGE}
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends openmpi-bin \
 && rm -rf /var/lib/apt/lists \
 && useradd --uid 10001 --create-home gpuvitals \
 && install -d -o gpuvitals -m 711 /state
COPY --from=build /opt/gpuvitals /opt/gpuvitals
# NVIDIA's container toolkit brings the driver's libraries, and the MPS programs.
ENV PATH=/opt/gpuvitals/bin:$PATH GPUVITALS_AGENT_STATE=/state NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER 10001
VOLUME /state
HEALTHCHECK --interval=5m --timeout=60s CMD gpuvitals-agent doctor || exit 1
ENTRYPOINT ["gpuvitals-agent"]
CMD ["run"]
