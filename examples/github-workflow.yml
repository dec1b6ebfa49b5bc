# Copy this to .github/workflows/plyproof.yml, and put plyproof's git URL in the install step.
# It checks the solvers that [tool.plyproof] lists in your pyproject.toml.
name: plyproof

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # Add whatever your solvers import.
      - run: pip install "plyproof @ git+https://example.com/OWNER/plyproof.git"
      - run: plyproof check --jobs auto --junit plyproof.xml --html plyproof.html
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: plyproof
          include-hidden-files: true
          path: |
            .plyproof/
            plyproof.xml
            plyproof.html
