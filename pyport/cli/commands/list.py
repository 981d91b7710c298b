"""`pyport list`. It loads no numerical library."""

from argparse import Namespace

from pyport.cli.console import print_result
from pyport.cli.options import load_project
from pyport.model.errors import PyportError
from pyport.storage.manifest import GoldenError, NewerGoldenError
from pyport.workflows.inputs import open_pair_golden


def execute_command(arguments: Namespace) -> int:
    pairs = load_project().select_pairs([])
    width = max(len(pair.name) for pair in pairs)
    for pair in pairs:
        try:
            state = f"current ({open_pair_golden(pair).manifest.engine})"
        except (GoldenError, NewerGoldenError) as error:
            state = error.state
        except PyportError:
            state = "without its .m file"
        if not pair.port.is_file():
            state += ", no port"
        print_result(f"{pair.name:{width}}  golden {state}")
    return 0
