"""Columns, rows and cells."""

from typing import Any

from cyplugin.mock.model.networks import KINDS
from cyplugin.mock.model.tables import Column, Table, hash_order
from cyplugin.mock.model.values import as_boolean, as_long, as_text, json_type, parse_text
from cyplugin.mock.protocol import Reply, Request, json_reply
from cyplugin.mock.rest.routing import Resource

route = Resource("networks:tables", "/networks/{network}/tables/{table}")
_KIND_OF = {f"default{kind}": kind for kind in KINDS}


def _table(request: Request) -> Table:
    network = request.network
    if request["table"] not in _KIND_OF:
        raise request.error(404, 2, f"No such table type: {request['table']}")
    return network.tables[_KIND_OF[request["table"]]]


@route("GET")
def get_table(request: Request) -> Any:
    table = _table(request)
    described = {
        "SUID": table.suid,
        "title": f"{request.network.name} default {table.family.kind}",
        "public": True,
        "mutable": "PERMANENTLY_IMMUTABLE",
        "primaryKey": "SUID",
        "rows": table.records(table.rows),
    }
    return json_reply(described, indent=True)


@route("GET", "/rows")
def get_rows(request: Request) -> Any:
    table = _table(request)
    return table.records(table.rows)


def _row(request: Request) -> int:
    suid = int(request["suid"])
    if suid not in _table(request).rows:
        raise request.error(404, 4, f"Could not find the row with primary key: {suid}")
    return suid


@route("GET", "/rows/{suid}")
def get_row(request: Request) -> Any:
    return _table(request).records([_row(request)])[0]


@route("GET", "/rows/{suid}/{column}")
def get_cell(request: Request) -> Any:
    suid, column = _row(request), _table(request).find(request["column"])
    if column is None:
        raise request.error(404, 3, f"Could not find the column: {request['column']}")
    if suid not in column.cells:
        raise request.error(404, 4, f"Could not find value for row with primary key: {suid}")
    cell = column.cells[suid]
    return Reply(200, cell.encode()) if column.type == "String" and not column.is_list else cell


@route("GET", "/columns")
def list_columns(request: Request) -> Any:
    table = _table(request)
    return [
        {
            "name": column.name,
            "type": "List" if column.is_list else column.type,
            "immutable": column.immutable,
            "primaryKey": column is table.key,
            **({"listType": column.type} if column.is_list else {}),
        }
        for column in table.columns.values()
    ]


@route("GET", "/columns/{column}")
def get_column(request: Request) -> Any:
    table = _table(request)
    column = table[request["column"]]
    values = list(map(column.cells.get, hash_order(table.rows)))
    if column.is_list:
        values = [value for value in values if value is not None]
    return {"name": column.name, "values": values}


@route("POST", "/columns")
def create_columns(request: Request) -> Any:
    table = _table(request)
    with request.failing_as(5, "Could not process column JSON."):
        body = request.json()
    for entry in body if isinstance(body, list) else [body]:
        table.create(
            entry["name"],
            "Double" if entry["type"] == "Number" else entry["type"],
            is_list=as_boolean(entry.get("list")),
            local=as_boolean(entry.get("local")),
            immutable=as_boolean(entry.get("immutable")),
        )
    return Reply(201)


@route("DELETE", "/columns/{column}")
def delete_column(request: Request) -> None:
    _table(request).delete(request["column"])


@route("PUT", "/columns")
def rename_column(request: Request) -> None:
    table = _table(request)
    with request.failing_as(5):
        old, new = (as_text(request.json().get(key, "")) for key in ("oldName", "newName"))
        if not old or not new:
            raise ValueError(f"{'New' if old else 'Original'} column name is missing.")
        column = table.find(old)
        if column is None:
            raise request.error(404, 3, "Column does not exist.")
        table.rename(column, new)


@route("PUT", "/columns/{column}")
def write_column(request: Request) -> None:
    table = _table(request)
    column = table[request["column"]]
    if "default" in request.query:
        if not column.is_list:
            value = parse_text(request.query["default"], column.type)
            for suid in table.rows:
                table.set(column, suid, value)
        return
    with request.failing_as(5, "Could not parse the input JSON for updating column values."):
        entries = request.json()
    for entry in entries:
        suid = as_long(entry["SUID"])
        if suid not in table.rows:
            table.add_rows([suid])
        table.set(column, suid, entry["value"])


@route("PUT")
def write_table(request: Request) -> None:
    table = _table(request)
    with request.failing_as(5, "Could not parse the input JSON for updating table because: {}"):
        body = request.json()
    if not isinstance(body, dict) or not isinstance(body.get("data"), list):
        raise request.error(500, 5, "Data array is missing.")
    key_name, data_key = as_text(body.get("key", "SUID")), as_text(body.get("dataKey", "SUID"))
    key = table.find(key_name)
    if key is None:
        raise request.error(404, 3, f"No such column in the table: {key_name}")
    local = request.query.get("class") == "local"
    with request.failing_as(5):
        for entry in body["data"]:
            if not isinstance(entry, dict) or data_key not in entry:
                continue
            for suid in table.matching(key, key.convert(entry[data_key])):
                for name, value in entry.items():
                    column = table.find(name) or _column_for(table, name, value, local)
                    if column:
                        table.set(column, suid, value)


def _column_for(table: Table, name: str, value: Any, local: bool) -> Column | None:
    is_list = isinstance(value, list)
    types = set(map(json_type, value if is_list else [value]))
    if len(types) != 1:
        return None
    return table.create(name, types.pop(), is_list=is_list, local=local)
