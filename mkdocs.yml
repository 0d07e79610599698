# The manual's site, which Zensical builds. `make docs` first copies the pages, and the source files
# that they link to, into build/manual, so that links are the same here as in the repository.
site_name: Sparring
docs_dir: build/manual
site_dir: build/site
use_directory_urls: false

nav:
  - Sparring: README.md
  - docs/concepts.md
  - Quick starts:
      - Godot: docs/guide-godot.md
      - JavaScript: docs/guide-javascript.md
      - "C# and Unity": docs/guide-csharp.md
      - Python: docs/guide-python.md
  - docs/enemies.md
  - docs/difficulty.md
  - docs/learning.md
  - docs/shipping.md
  - docs/levels.md
  - docs/interest.md
  - docs/playtests.md
  - Research: [docs/papers.md, docs/games.md, docs/research.md]
  - docs/figures.md
  - Look it up:
      - docs/commands.md
      - docs/api/godot.md
      - docs/api/javascript.md
      - docs/api/csharp.md
      - docs/api/python.md
      - docs/formats.md
  - CHANGELOG.md
  - Contribute: [docs/contributing.md, runtimes/CONTRACT.md]

theme:
  font: false # the theme's own fonts come from another host
  features: [content.code.copy, search.highlight]

validation:
  invalid_links: true
  invalid_link_anchors: true

markdown_extensions:
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }
