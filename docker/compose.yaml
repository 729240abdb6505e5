# docker compose -f docker/compose.yaml --profile demo up     a simulated cluster; it prints a sign-in link
# docker compose -f docker/compose.yaml --profile server up   the server
# docker compose -f docker/compose.yaml --profile agent up    an agent, on a machine with GPUs
#
# The last two read docker/site/gpuvitals.yaml. Keep the certificate, its key and the agent's token beside it:
# in the containers that folder is /etc/gpuvitals.
name: gpuvitals

x-confined: &confined
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  init: true

x-server: &server
  <<: *confined
  image: gpuvitals
  build: { context: .., dockerfile: docker/server.Dockerfile }

services:
  demo:
    <<: *server
    profiles: [demo]
    entrypoint: [demo.sh]
    ports: ["127.0.0.1:7483:7483"]
    environment: { GPUVITALS_SERVER_PUBLIC_URL: "http://localhost:7483" }

  server:
    <<: *server
    profiles: [server]
    restart: unless-stopped
    ports: ["7483:7483"]
    environment: { GPUVITALS_CONFIG: /etc/gpuvitals/gpuvitals.yaml }
    volumes: ["data:/data", "./site:/etc/gpuvitals:ro"]
    ulimits: { nofile: 65536 }

  agent:
    <<: *confined
    profiles: [agent]
    image: gpuvitals-agent
    build: { context: .., dockerfile: docker/agent.Dockerfile }
    restart: unless-stopped
    stop_grace_period: 60s
    # It takes the node's name, and must see who uses the GPUs and whether a scheduler runs.
    uts: host
    pid: host
    shm_size: 256m
    environment: { GPUVITALS_CONFIG: /etc/gpuvitals/gpuvitals.yaml }
    volumes: ["state:/state", "./site:/etc/gpuvitals:ro"]
    ulimits: { memlock: -1 }
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: all, capabilities: [gpu] }]

volumes:
  data:
  state:
