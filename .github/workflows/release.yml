# On a tag such as v0.3.0: builds everything, attaches it to a release, and publishes the site on GitHub Pages.
# It has never been run. See docs/releasing.md for the two settings that it needs.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v7
        with:
          node-version: "22"
      - run: make release
      - name: The tag names the version that was built
        run: test -f "dist/release/ejd-site-${GITHUB_REF_NAME#v}.zip"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site
      - run: gh release create "$GITHUB_REF_NAME" dist/release/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
