"""The usual model organisms."""

# A common name, the Latin one, and taxon ids, with those of the strains that databases use.
# Fission yeast comes first, since its name holds the next one.
ORGANISMS = (
    ("fission yeast", "schizosaccharomyces pombe", "4896", "284812"),
    ("yeast", "saccharomyces cerevisiae", "4932", "559292"),
    ("human", "homo sapiens", "9606"),
    ("chimp", "pan troglodytes", "9598"),
    ("mouse", "mus musculus", "10090"),
    ("rat", "rattus norvegicus", "10116"),
    ("fly", "drosophila melanogaster", "7227"),
    ("worm", "caenorhabditis elegans", "6239"),
    ("arabidopsis", "arabidopsis thaliana", "3702"),
    ("zebrafish", "danio rerio", "7955"),
)
