"""Reads what PyarrowSample wrote into a folder, and fails unless the types and every value are the expected ones."""
import math
import pathlib
import struct
import sys

import pyarrow.parquet

TYPES = {
    "entity": "int64", "flag": "bool", "tiny": "int8", "small": "int16", "count": "int32", "big": "int64",
    "single": "float", "wide": "double", "letter": "string", "mood": "string", "at_x": "float", "at_y": "float",
    "friend": "int64", "text": "string", "uuid": "extension<arrow.uuid>", "born": "date32[day]", "score": "double",
    "tags": "list<element: string>", "weights": "list<element: float>",
}


def text(value):
    if isinstance(value, float):
        return "nan" if math.isnan(value) else struct.pack(">d", value).hex()
    if isinstance(value, str):
        return "x" + value.encode().hex()
    if isinstance(value, list):
        return "[" + ",".join(map(text, value)) + "]"
    return str(value)


folder = pathlib.Path(sys.argv[1])
table = pyarrow.parquet.ParquetFile(folder / "samples.parquet").read()
types = {field.name: str(field.type) for field in table.schema}
if types != TYPES:
    sys.exit(f"pyarrow finds other types: {types}")
for row, expected in zip(table.to_pylist(), (folder / "samples.txt").read_text().splitlines(), strict=True):
    found = " ".join(map(text, row.values()))
    if found != expected:
        sys.exit(f"pyarrow finds\n{found}\nin place of\n{expected}")
print(f"pyarrow finds the same {table.num_rows} rows")
