# What `scripts/start --demo` runs with. Its nodes, jobs and scheduler are all made up.
site: Derecho (demo)

profiles:
  - name: a100x4
    nodes: deg[0001-0082]
    gpus: 4
    nvlinks: 12
    pcieGeneration: 4
    pcieWidth: 16

server:
  logLevel: warn

# So that the planted leftovers show at once.
health:
  jobGraceS: 0

scheduler:
  pollS: 2
  simulation:
    nodes: 82
  hooks:
    nodes: deg[0001-0008]
  offlining:
    mode: report
