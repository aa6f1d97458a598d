name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    # Pinned, because later releases rename WebKit's driver.
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements*.lock
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - name: Install WebKit, the engine of iPhones, and a second relay
        run: sudo apt-get update -qq && sudo apt-get install -qq -y webkit2gtk-driver xvfb mosquitto
      - run: bash .ci/run --all
      - run: python3 build.py
        env:
          WITSEND_RELAY: ${{ vars.WITSEND_RELAY }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
