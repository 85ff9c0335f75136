# What .ci/run cannot try: real Windows and real macOS.
name: Windows and macOS

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      # Nobody sits at a runner, so the tests may move its mouse.
      EXABOT_SPARE_DESKTOP: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python start.py test
      - name: Win the demo on the screen
        if: ${{ !cancelled() }}
        shell: bash
        # Without a usable display the demo says so and plays in memory, which tests no system.
        run: |
          python start.py demo 2>&1 | tee demo.log
          if grep -q "plays in memory" demo.log; then exit 1; fi

  download:
    if: github.ref_type == 'tag'
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python start.py download
      - run: python start.py test tests/test_download.py
      - uses: actions/upload-artifact@v4
        with:
          name: exabot-windows
          path: dist/exabot-windows.zip
          if-no-files-found: error
