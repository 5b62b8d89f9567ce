# Checks the scenarios and certifies the policies. A failure is marked on its line.
#
# The job builds Sightline once from your copy of its source, and keeps it in the cache.
# Under Settings > Secrets and variables > Actions, set:
#   variable SIGHTLINE_REPOSITORY  the OWNER/NAME of the repository where you keep that source
#   variable SIGHTLINE_REF         the commit or tag to build (optional)
#   secret   SIGHTLINE_TOKEN       a token that can read it, if it is private
name: Sightline
on: [push, pull_request]
permissions:
  contents: read
jobs:
  perception:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - name: Ask where Sightline's source is
        if: vars.SIGHTLINE_REPOSITORY == ''
        run: |
          echo "::error::Set the variable SIGHTLINE_REPOSITORY; see .github/workflows/sightline.yml"
          exit 1
      - name: Install Git, without which a checkout fetches no level from LFS
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git git-lfs
      - uses: actions/checkout@v4
        with:
          lfs: true
      - uses: actions/checkout@v4
        id: source
        with:
          repository: ${{ vars.SIGHTLINE_REPOSITORY }}
          ref: ${{ vars.SIGHTLINE_REF }}
          token: ${{ secrets.SIGHTLINE_TOKEN || github.token }}
          path: .sightline/source
      - uses: actions/cache/restore@v4
        id: cache
        with:
          path: .sightline/program
          key: sightline-debian-12-${{ runner.arch }}-${{ steps.source.outputs.commit }}
      - name: Build Sightline
        if: steps.cache.outputs.cache-hit != 'true'
        run: .sightline/source/tools/package --program .sightline/program
      # Now, because a job whose checks fail saves nothing at its end.
      - uses: actions/cache/save@v4
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: .sightline/program
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - name: Put Sightline on the path
        id: ready
        run: echo "$PWD/.sightline/program/bin" >> "$GITHUB_PATH"
      - run: sightline test --junit results/test.xml
      - run: sightline certify policies --junit results/certify.xml
        if: ${{ !cancelled() && steps.ready.outcome == 'success' }}
      - run: sightline lint --junit results/lint.xml
        if: ${{ !cancelled() && steps.ready.outcome == 'success' }}
      - name: Write a page that replays each run, without marking the failures twice
        run: GITHUB_ACTIONS=false sightline report -o results/report.html
        if: ${{ !cancelled() && steps.ready.outcome == 'success' }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.ready.outcome == 'success' }}
        with:
          name: sightline-results
          path: results
