name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs-java-${{ matrix.java }}
          path: |
            **/target/surefire-reports
            system-tests/target/platform-logs
