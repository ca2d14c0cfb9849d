name: Release

on:
  push:
    tags: ["v*"]

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, system: linux, program: roomsmith }
          - { os: windows-latest, system: windows, program: roomsmith.exe }
          - { os: macos-latest, system: macos, program: roomsmith }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && cargo build --release --locked
      - name: Pack
        run: |
          mkdir roomsmith downloads
          cp target/release/${{ matrix.program }} LICENSE-* README.md editor/app/assets/Inter-LICENSE.txt roomsmith/
          cp -r docs roomsmith/
          case ${{ matrix.system }} in
            windows) 7z a downloads/roomsmith-windows.zip roomsmith ;;
            *) tar czf downloads/roomsmith-${{ matrix.system }}.tar.gz roomsmith ;;
          esac
      - if: matrix.system == 'linux'
        run: cd downloads && ../editor/app/packaging/deb ../target/release/roomsmith
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: downloads/

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --notes "See CHANGELOG.md." ./*
        env:
          GH_TOKEN: ${{ github.token }}
