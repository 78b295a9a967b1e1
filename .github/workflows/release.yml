# On a tag such as v1.2.3: builds the downloads, attaches them to a release, and publishes the site.
name: Release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # An older system, so that the program runs with an older C library.
          - { part: linux, os: ubuntu-22.04 }
          - { part: windows, os: ubuntu-24.04 }
          - { part: site, os: ubuntu-24.04 }
          - { part: macos, os: macos-15 }
    runs-on: ${{ matrix.os }}
    env:
      CARGO_TARGET_DIR: ${{ github.workspace }}/target
    steps:
      - uses: actions/checkout@v4
      - name: The tag is the version
        run: grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup update stable && rustup default stable
      - if: matrix.part == 'site'
        uses: mamba-org/setup-micromamba@v2
      - run: .ci/release ${{ matrix.part }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.part }}
          path: target/dist/cgol*

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: "{linux,windows,site,macos}"
          merge-multiple: true
      - run: sha256sum cgol* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes cgol* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: site
      - run: unzip -q cgol-*-site.zip -d site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
