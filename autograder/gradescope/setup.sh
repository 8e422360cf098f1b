#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image. The grader itself is already in the zip.
set -euo pipefail
root="$(cd "$(dirname "$0")" && pwd)"
root="${root%/source}"
cd "$root"

# An image that was prepared with all that we need is used as it is.
if python3 source/imports.py 2>/dev/null; then
    exit 0
fi
if ! python3 -m pip --version >/dev/null 2>&1; then
    apt-get update
    apt-get install -y python3 python3-pip
fi
python3 -m pip install --no-cache-dir --target tools uv

# Students write for a current Python, and Gradescope's own programs need python3 left as it is.
export UV_PYTHON_INSTALL_DIR="$root/python" UV_NO_CACHE=1
if ! tools/bin/uv venv --python 3.14 environment; then
    echo "Python 3.14 couldn't be installed. Answers that need it will be held for you to mark."
    tools/bin/uv venv --python python3 environment
fi
tools/bin/uv pip install --python environment --compile-bytecode -r source/requirements.txt
