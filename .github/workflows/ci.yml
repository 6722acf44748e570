name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # .ci/run installs Debian's PostgreSQL and Chromium. Ubuntu has Chromium only as a snap.
    container:
      image: python:3.11-bookworm
      # The tests kill processes, and only an init process reaps the children that those leave.
      options: --init
    env:
      # pip ignores a cache in the job's home folder, which belongs to another user.
      PIP_CACHE_DIR: /root/.cache/pip
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Let Git use a checkout that belongs to the runner's user
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: ${{ env.PIP_CACHE_DIR }}
          key: pip-${{ hashFiles('requirements.lock') }}
      - run: .ci/run
