"""What can be worked out for a run after it has been stored."""

from pydantic import Field

from cyplugin.core.errors import InputError
from cyplugin.core.progress import Progress
from cyplugin.core.result import Result
from cyplugin.workflow.measuring import Measuring, measure_result
from cyplugin.workflow.naming import Naming, name_result


class Revision(Measuring, Naming):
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
    if revision.support:
        if stale:
            raise InputError(
                "The network has changed since this run, so its support cannot be measured; "
                "repeat the run first."
            )
        from cyplugin.workflow.assessment import resample

        result = resample(result, **progress.part(0.0, 0.8).as_keywords())
    progress.report(0.8, "Describing the clusters")
    return measure_result(name_result(result, revision), revision, revision.id_column)
