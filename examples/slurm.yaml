# A small Slurm cluster. Only `scheduler.kind` is needed; change the rest to fit.
# One file serves the server and the nodes: install it as /etc/gpuvitals/gpuvitals.yaml on both.
profiles:
  - name: gpu
    nodes: gpu[01-16]
    gpus: 4

agent:
  state: /var/lib/gpuvitals-agent

scheduler:
  kind: slurm
  job:
    queue: gpu
    agentCommand: [/opt/gpuvitals/bin/gpuvitals-agent]
    agentConfig: /etc/gpuvitals/gpuvitals.yaml
    arguments: [--mem=0]
  # Where the server's account may drain nodes only through sudo:
  # operatorPrefix: [sudo, -n]
  hooks:
    nodes: gpu[01-02]
  offlining:
    mode: report
