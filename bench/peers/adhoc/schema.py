"""The marketplace's tables. Each is one CSV file of the same name, with a header."""

# A node table's columns, of which the first is its key.
NODES = {
    "City": "id INT64, name STRING, country STRING, population INT64",
    "Category": "id INT64, name STRING",
    "Merchant": "id INT64, name STRING, rating DOUBLE, founded DATE",
    "Product": "sku STRING, name STRING, brand STRING, colour STRING, price DOUBLE, released DATE",
    "Customer": "id INT64, firstName STRING, lastName STRING, email STRING, phone STRING,"
    " segment STRING, age INT64, joined DATE",
    "Account": "id INT64, currency STRING, status STRING, balance DOUBLE, opened DATE",
}
# An edge table's start, end and further columns.
EDGES = {
    "LIVES_IN": ("Customer", "City", ""),
    "BASED_IN": ("Merchant", "City", ""),
    "SUBCATEGORY_OF": ("Category", "Category", ""),
    "IN_CATEGORY": ("Product", "Category", ""),
    "SELLS": ("Merchant", "Product", ""),
    "OWNS": ("Customer", "Account", ""),
    "REFERRED": ("Customer", "Customer", ""),
    "FOLLOWS": ("Customer", "Customer", "since DATE"),
    "BOUGHT": ("Customer", "Product", "day DATE, quantity INT64, paid DOUBLE, channel STRING"),
    "REVIEWED": ("Customer", "Product", "day DATE, stars INT64, body STRING"),
    "TRANSFER": ("Account", "Account", "day DATE, amount DOUBLE, method STRING"),
}


def types(columns: str) -> dict[str, str]:
    """The type of each column, in order."""
    return dict(column.split() for column in columns.split(",") if column)


def key(label: str) -> str:
    return next(iter(types(NODES[label])))
