name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.100"

jobs:
  checks:
    name: Every check and test
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      # The runner has Java and Chromium already.
      - run: sudo apt-get update && sudo apt-get install --yes parallel tmux
      - run: .ci/run

  build:
    name: Wheel and binaries for ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
    defaults:
      run:
        shell: bash
    steps:
      # The tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Test the library, and what differs between systems
        run: cargo test --locked --lib --test systems
      - name: Build the binaries
        run: |
          cargo install --locked --path . --root binaries
          binaries/bin/pacplan play --levels 1
      - uses: actions/upload-artifact@v5
        with:
          name: binaries-${{ matrix.target }}
          path: binaries/bin
          if-no-files-found: error

      # On Linux this builds in a container, so that the wheel installs on old systems too.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: auto
          args: --release --locked --out wheels
      - uses: actions/upload-artifact@v5
        with:
          name: wheel-${{ matrix.target }}
          path: wheels
          if-no-files-found: error
      - name: Test the wheel
        run: |
          python -m pip install -r python/requirements.txt wheels/*.whl
          pytest
