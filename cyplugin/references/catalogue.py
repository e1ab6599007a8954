"""The organisms on offer, and where their publishers keep each file."""

from dataclasses import dataclass

from cyplugin.core.errors import InputError
from cyplugin.core.organisms import ORGANISMS

STRING_VERSION = "12.0"
_PORTAL = "https://ftp.ebi.ac.uk/pub/databases/intact/complex/current/complextab"
_GO = "https://current.geneontology.org"
_STRING = "https://stringdb-downloads.org/download"

# The taxon id at the Complex Portal and at STRING, and GO's file name since and before June 2026.
_KEYS = {
    "human": (9606, 9606, "HUMAN-uniprot", "goa_human"),
    "mouse": (10090, 10090, "MOUSE-mod", "mgi"),
    "rat": (10116, 10116, "RAT-mod", "rgd"),
    "zebrafish": (7955, 7955, "DANRE-mod", "zfin"),
    "fly": (7227, 7227, "DROME-mod", "fb"),
    "worm": (6239, 6239, "CAEEL-mod", "wb"),
    "yeast": (559292, 4932, "YEAST-mod", "sgd"),
    "fission yeast": (284812, 284812, "SCHPO-mod", "pombase"),
    "arabidopsis": (3702, 3702, "ARATH-mod", "tair"),
}
OFFERED = tuple(_KEYS)


@dataclass(frozen=True)
class Publication:
    """What one publisher offers for one organism. Its files are replaced together."""

    key: str
    title: str
    licence: str
    citation: str
    files: dict[str, tuple[str, ...]]  # by role: its addresses, to be tried in turn


def organism_called(name: str | int) -> str:
    """The common name, given that, the Latin one or a taxon id."""
    wanted = " ".join(str(name).casefold().replace("_", " ").replace("-", " ").split())
    for names in ORGANISMS:
        genus, species = names[1].split()
        if names[0] in _KEYS and wanted in (*names, f"{genus[0]}. {species}"):
            return names[0]
    raise InputError(f"There is no reference data for {name!r}; choose from: {', '.join(OFFERED)}.")


def species_of(organism: str) -> str:
    return next(names[1] for names in ORGANISMS if names[0] == organism).capitalize()


def publications(organism: str) -> tuple[Publication, ...]:
    portal, string, gaf, earlier_gaf = _KEYS[organism]

    def at_string(kind: str) -> tuple[str]:
        name = f"protein.{kind}.v{STRING_VERSION}"
        return (f"{_STRING}/{name}/{string}.{name}.txt.gz",)

    return (
        Publication(
            "complexes",
            "the Complex Portal",
            "CC0 1.0",
            "Balu S, et al. Complex portal 2025: predicted human complexes and enhanced "
            "visualisation tools for the comparison of orthologous and paralogous complexes. "
            "Nucleic Acids Research 53, D644-D650 (2025). doi:10.1093/nar/gkae1085",
            {"complexes": (f"{_PORTAL}/{portal}.tsv",)},
        ),
        Publication(
            "go",
            "the Gene Ontology",
            "CC BY 4.0",
            "The Gene Ontology Consortium. The Gene Ontology knowledgebase in 2023. "
            "Genetics 224, iyad031 (2023). doi:10.1093/genetics/iyad031",
            {
                "ontology": (f"{_GO}/ontology/go-basic.obo",),
                "annotations": (
                    f"{_GO}/annotations/gaf/{gaf}.gaf.gz",
                    f"{_GO}/annotations/{earlier_gaf}.gaf.gz",
                ),
            },
        ),
        Publication(
            "string",
            f"STRING {STRING_VERSION}",
            "CC BY 4.0",
            "Szklarczyk D, et al. The STRING database in 2023: protein-protein association "
            "networks and functional enrichment analyses for any sequenced genome of interest. "
            "Nucleic Acids Research 51, D638-D646 (2023). doi:10.1093/nar/gkac1000",
            {
                "names": at_string("info"),
                "aliases": at_string("aliases"),
                "network": at_string("physical.links"),
            },
        ),
    )
