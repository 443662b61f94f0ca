"""An import-linter contract: no module imports itself, directly or through others.

The built-in `acyclic_siblings` also forbids two packages to import each other's modules. That would rule
out `app/app.py`, which builds each screen's service and is imported by each screen's routes.
"""

from graphlib import CycleError, TopologicalSorter

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output


class NoCycles(Contract):
    def check(self, graph: ImportGraph, verbose: bool, **_: object) -> ContractCheck:
        importers = {module: graph.find_modules_that_directly_import(module) for module in graph.modules}
        try:
            TopologicalSorter(importers).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"cycle": error.args[1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check: ContractCheck) -> None:
        output.print_error(" -> ".join(check.metadata["cycle"]))
