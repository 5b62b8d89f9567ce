# Checks the scenarios and certifies the policy. A failure is marked on its line.
#
# The job builds Sightline from source. Under Settings > Secrets and variables > Actions, set:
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
    timeout-minutes: 30
    steps:
      - name: Ask where Sightline's source is
        if: vars.SIGHTLINE_REPOSITORY == ''
        run: |
          echo "::error::Set the variable SIGHTLINE_REPOSITORY; see .github/workflows/sightline.yml"
          exit 1
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.SIGHTLINE_REPOSITORY }}
          ref: ${{ vars.SIGHTLINE_REF }}
          token: ${{ secrets.SIGHTLINE_TOKEN || github.token }}
          path: .sightline
      - name: Build Sightline
        id: build
        run: |
          .sightline/tools/run --version
          echo "$PWD/.sightline/build" >> "$GITHUB_PATH"
      - run: sightline test --junit results/test.xml
      - run: sightline certify policies/guard.yaml --junit results/certify.xml
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
      - run: sightline lint --junit results/lint.xml
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
      - name: Write a page that replays each run, without marking the failures twice
        run: GITHUB_ACTIONS=false sightline report -o results/report.html
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        with:
          name: sightline-results
          path: results
