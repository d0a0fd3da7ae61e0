name: Desktop

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: desktop-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  desktop:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: Linux
            runner: ubuntu-24.04
            display: xvfb-run --auto-servernum --server-args=-screen\ 0\ 1440x1000x24
            app: /opt/Parapet/parapet-desktop
          - system: macOS
            runner: macos-15
            display: ''
            app: build/out/mac-arm64/Parapet.app/Contents/MacOS/Parapet
          - system: Windows
            runner: windows-2025
            display: ''
            app: build/out/win-unpacked/Parapet.exe
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - uses: actions/setup-python@v6
        with:
          python-version: '3.13'

      - name: Install the system's packages
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libsecret-1-dev xvfb
      - name: Install moto, which stands for AWS
        run: pip install 'moto[server]==5.1.*'
      - name: Install and build
        run: npm ci && npx install-electron
      - name: Let Chromium's sandbox start
        if: runner.os == 'Linux'
        run: |
          sudo chown root node_modules/electron/dist/chrome-sandbox
          sudo chmod 4755 node_modules/electron/dist/chrome-sandbox

      # With CI=true the tests would insist on peers that only the stand-in needs.
      - name: Test in Electron
        env:
          PLAYWRIGHT_JSON_OUTPUT_NAME: electron-report.json
        run: |
          CI=false ${{ matrix.display }} npx playwright test journey desktop-electron \
            --grep 'in Electron' --workers 1 --reporter list,json
          jq --exit-status '.stats.skipped == 0 and .stats.expected > 0' electron-report.json

      - name: Build the installers
        env:
          PARAPET_UPDATE_FEED: ${{ vars.PARAPET_UPDATE_FEED }}
          PARAPET_MAINTAINER: ${{ vars.PARAPET_MAINTAINER }}
          PARAPET_PUBLISHER: ${{ vars.PARAPET_PUBLISHER }}
          PARAPET_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
          # Only a release is signed.
          CSC_LINK: ${{ github.ref_type == 'tag' && runner.os == 'macOS' && secrets.MAC_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ github.ref_type == 'tag' && secrets.MAC_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ github.ref_type == 'tag' && secrets.APPLE_ID || '' }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ github.ref_type == 'tag' && secrets.APPLE_APP_SPECIFIC_PASSWORD || '' }}
          APPLE_TEAM_ID: ${{ github.ref_type == 'tag' && secrets.APPLE_TEAM_ID || '' }}
          WIN_CSC_LINK: ${{ github.ref_type == 'tag' && secrets.WINDOWS_CERTIFICATE || '' }}
          WIN_CSC_KEY_PASSWORD: ${{ github.ref_type == 'tag' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}
        run: npm run package
      - name: Install the deb
        if: runner.os == 'Linux'
        run: sudo apt-get install -y ./build/out/*.deb
      - name: Test the packaged app
        env:
          PARAPET_PACKAGED_APP: ${{ matrix.app }}
        run: CI=false ${{ matrix.display }} npx playwright test desktop-electron --grep 'packaged app'

      - uses: actions/upload-artifact@v5
        with:
          name: installers-${{ matrix.system }}
          if-no-files-found: error
          path: |
            build/out/Parapet-*
            build/out/latest*.yml
      - uses: actions/upload-artifact@v5
        if: failure()
        with:
          name: test-results-${{ matrix.system }}
          path: test-results
