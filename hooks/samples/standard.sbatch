#!/bin/sh
# The standard suite on one whole node. Submit with: sbatch --nodelist=NODE --gres=gpu:COUNT standard.sbatch
#SBATCH --job-name=gpu-check
#SBATCH --nodes=1
#SBATCH --exclusive
#SBATCH --time=00:10:00

exec "${GPUVITALS_HOME:-/opt/gpuvitals}/bin/gpuvitals-agent" check standard
