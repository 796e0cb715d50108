name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Debian, because Ubuntu's chromium is a snap.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
