"""The steps that turn chapters into notebooks and a website. No chapter imports these."""

import sys

# nbformat imports jsonschema, which spends a second on this optional checker of web addresses.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
