"""What can be worked out for a run after it has been stored."""

from pydantic import Field

from cyplugin.core.progress import Progress
from cyplugin.core.result import Result
from cyplugin.workflow.naming import Naming, name_result


class Revision(Naming):
    clear_names: bool = Field(
        False, title="Clear names", description="Forget the known complexes and terms first."
    )
    support: bool = Field(
        False, title="Support", description="Measure how well clusters and members come back."
    )


def revise(result: Result, revision: Revision, stale: bool, progress: Progress) -> Result:
    """`result` itself if nothing is asked. It is `stale` if its network has changed."""
    if revision.clear_names:
        from cyplugin.workflow.annotating import clear_names

        result = clear_names(result)
    progress.report(0.0, "Naming the clusters")
    return name_result(result, revision)
