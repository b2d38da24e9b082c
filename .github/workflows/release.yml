# Builds binaries for a version tag, and drafts a release with them.
# .ci/run lints this workflow. It has not been run.
name: release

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
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      NAME: steelyard-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --path . --root "$NAME" --no-track
      - name: Check the rulebooks' worked examples
        run: '"$NAME/bin/steelyard" check scenarios/examples'
      - name: Pack
        run: |
          cp -R README.md LICENSE docs scenarios schema "$NAME"
          mkdir "$NAME/completions"
          "$NAME/bin/steelyard" man > "$NAME/steelyard.1"
          for shell in bash fish powershell zsh; do
            "$NAME/bin/steelyard" completions "$shell" > "$NAME/completions/steelyard.$shell"
          done
          tar -czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: ${{ env.NAME }}.tar.gz

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum ./*.tar.gz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./*.tar.gz SHA256SUMS --repo "$GITHUB_REPOSITORY" --draft --generate-notes
