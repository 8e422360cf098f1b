# Publishes the labs on GitHub Pages. First set Settings > Pages > Source to "GitHub Actions".
# It runs only when asked, so that a push never changes the site under a class.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      graded:
        description: Leave out the solutions
        type: boolean
        default: false
      lab:
        description: One lab's name or folder. With none, a graded site has the Wordle lab alone.
        type: string

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install .
      - run: wordle-lab site _site ${{ inputs.graded && '--graded' || '' }} ${LAB:+--lab "$LAB"}
        env:
          LAB: ${{ inputs.lab }}
      - uses: actions/upload-pages-artifact@v5
      - id: deployment
        uses: actions/deploy-pages@v5
