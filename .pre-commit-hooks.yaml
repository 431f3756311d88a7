- id: tactful-check
  name: tactful check
  description: Hold documents, templates and translation files to a house style.
  entry: tactful check
  language: python
  files: (?i)\.(txt|rst|md|markdown|mdx|adoc|asciidoc|jsonc?|arb|ya?ml|pot?|strings|[ct]sv)$|(^|/)(values[^/]*/[^/]+|strings)\.xml$
  exclude: (^|/)(\.|(node_modules|site-packages|__pycache__)/|package-lock\.json$|pnpm-lock\.yaml$)
  require_serial: true
