"""The Jinja templates of the web pages, which are in this directory."""

from pathlib import Path
from typing import Any

import jinja2


def render_template(file_name: str, **variables: Any) -> str:
    """Return the template `file_name` filled with `variables`, whose text is escaped for HTML."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(file_name).render(variables)
