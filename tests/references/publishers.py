"""A local server with small files of the shapes, and at the paths, of the real publishers."""

import gzip
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import permutations

from tests.formats.samples import tabbed

CORE, ARMS = [f"PSMA{n}" for n in range(1, 6)], [f"ARPC{n}" for n in range(1, 6)]
ACCESSIONS = {gene: f"Q9000{n}" for n, gene in enumerate(CORE + ARMS)}
IDS = {gene: f"9606.ENSP0000000000{n}" for n, gene in enumerate(CORE + ARMS)}

PORTAL = "/ftp.ebi.ac.uk/pub/databases/intact/complex/current/complextab/9606.tsv"
ONTOLOGY = "/current.geneontology.org/ontology/go-basic.obo"
GAF = "/current.geneontology.org/annotations/gaf/HUMAN-uniprot.gaf.gz"
INFO, ALIASES, LINKS = (
    f"/stringdb-downloads.org/download/protein.{kind}.v12.0/9606.protein.{kind}.v12.0.txt.gz"
    for kind in ("info", "aliases", "physical.links")
)


def files():
    subunits = "|".join(f"{ACCESSIONS[gene]}(1)" for gene in CORE) + "|CHEBI:29105(0)"
    annotations = [
        [
            "UniProtKB",
            ACCESSIONS[gene],
            gene,
            "part_of",
            term,
            "PMID:1",
            "IDA",
            "",
            "C",
            "A protein",
            gene,
            "protein",
            "taxon:9606",
            "20240101",
            "UniProt",
            "",
            "",
        ]
        for genes, term in ((CORE, "GO:0005839"), (ARMS, "GO:0005885"))
        for gene in genes
    ]
    aliases = [
        [IDS[gene], *pair]
        for number, gene in enumerate(IDS, 5000)
        for pair in (
            ("1ABC", "Ensembl_PDB"),
            (number, "Ensembl_HGNC_entrez_id"),
            (ACCESSIONS[gene], "UniProt_AC"),
            (f"OLD{gene}", "UniProt_GN_Synonyms"),
            (f"The {gene} protein", "UniProt_DE_RecName_Full"),
        )
    ]
    links = [
        f"{IDS[a]} {IDS[b]} 900\n" for genes in (CORE, ARMS) for a, b in permutations(genes, 2)
    ]
    texts = {
        PORTAL: tabbed(
            [
                "#Complex ac",
                "Recommended name",
                "Aliases for complex",
                "Taxonomy identifier",
                "Identifiers (and stoichiometry) of molecules in complex",
                "Expanded participant list",
            ],
            ["CPX-1", "20S proteasome", "-", 9606, subunits, subunits],
        ),
        ONTOLOGY: "format-version: 1.2\n\n[Term]\nid: GO:0005839\nname: proteasome core complex\n\n"
        "[Term]\nid: GO:0005885\nname: Arp2/3 protein complex\n",
        GAF: "!gaf-version: 2.2\n" + tabbed(*annotations),
        INFO: tabbed(
            ["#string_protein_id", "preferred_name", "protein_size", "annotation"],
            *([key, gene, 100, "A protein; it's small."] for gene, key in IDS.items()),
        ),
        ALIASES: tabbed(["#string_protein_id", "alias", "source"], *aliases),
        LINKS: "protein1 protein2 combined_score\n" + "".join(links),
    }
    return {
        path: gzip.compress(text.encode()) if path.endswith(".gz") else text.encode()
        for path, text in texts.items()
    }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append((self.path, dict(self.headers)))
        path = self.path.removeprefix(server.url)  # A proxy is asked for the whole address.
        if path not in server.files:
            self.send_error(404)
            return
        content = server.files[path]
        self.send_response(200)
        self.send_header("Content-Length", len(content))
        self.end_headers()
        if path in server.breaking:
            server.breaking.remove(path)
            content = content[: len(content) // 2]
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@contextmanager
def publishing(monkeypatch, folder):
    """Points downloads at a new server, and the cache at `folder`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.breaking = files(), [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
            monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.setenv("CYPLUGIN_MIRROR", server.url)
        monkeypatch.setenv("CYPLUGIN_REFERENCES", str(folder))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
