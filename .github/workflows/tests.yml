name: Tests

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm  # as root on Debian, run.py installs the browsers itself
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: python3 run.py test

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
        python: ["3.10", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --constraint constraints.txt --editable ".[test]"
      - run: python -m pytest tests/deployment/test_portable.py
      - name: A handout sets itself up
        shell: bash
        run: |
          wordle-lab handout "$RUNNER_TEMP/handout"
          python "$RUNNER_TEMP/handout/run.py" check solutions/wordle.ipynb
