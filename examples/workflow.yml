# A GitHub workflow for a PDP-1 game. It builds the tape, runs the scripts in tests/, shows what a
# pull request changes in the program, and publishes the page in which to play it.
#
# Copy it to .github/workflows/game.yml, and set GAME below. In the repository's settings, let Pages
# be built by GitHub Actions, and add the variable MACRO1_REPOSITORY: the owner/name of a repository
# that holds macro1. The variable MACRO1_REF may name a tag or a commit in it.

name: game

on:
  push:
    branches: [main]
  pull_request:

env:
  GAME: duel.mac

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4

      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.MACRO1_REPOSITORY || 'set-the-variable/MACRO1_REPOSITORY' }}
          ref: ${{ vars.MACRO1_REF }}
          path: .macro1

      - name: Install macro1
        run: |
          make -C .macro1 deps player install PREFIX="$RUNNER_TEMP/macro1"
          echo "$RUNNER_TEMP/macro1/bin" >>"$GITHUB_PATH"

      - name: Build
        run: |
          mkdir -p site
          macro1 -Werror "$GAME" -o site/game.rim --listing=site/game.lst

      - name: Test
        run: |
          status=0
          for script in tests/*.script; do
            echo "$script"
            macro1-sim "$GAME" --check --script "$script" || status=1
          done
          exit "$status"

      # A difference is no failure. The report goes on the run's summary page.
      - name: Show what changed
        if: github.event_name == 'pull_request'
        run: |
          git fetch --depth=1 origin "$GITHUB_BASE_REF"
          git worktree add --detach "$RUNNER_TEMP/base" FETCH_HEAD
          old=$RUNNER_TEMP/base/$GAME
          test -f "$old" || old=/dev/null
          { macro1-diff "$old" "$GAME" || test $? = 1; } | sed 's/^/    /' | tee -a "$GITHUB_STEP_SUMMARY"

      - name: Make the page
        run: |
          macro1-play "$GAME" -o site/index.html

      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
