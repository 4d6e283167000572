"""The template loader, which keeps the templates' indentation out of the pages."""

import re

from django.template import Origin
from django.template.loaders import filesystem


class Loader(filesystem.Loader):
    """Strips the spaces that start each line, which a long page would repeat for every table and row.

    So text that is written into a template's `<pre>` or `<textarea>` loses its indentation too.
    """

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"(?m)^ +", "", super().get_contents(origin))
