"""Builds and searches a graph with neo4j-graphrag, unchanged. Usage: check_graphrag.py KITH"""

import asyncio
import logging
import sys
import tempfile
from pathlib import Path

from check_driver import USER, expect, server
from neo4j import Driver, GraphDatabase
from neo4j_graphrag.components.kg_writer import Neo4jWriter
from neo4j_graphrag.components.resolver import SinglePropertyExactMatchResolver
from neo4j_graphrag.components.types import Neo4jGraph, Neo4jNode, Neo4jRelationship
from neo4j_graphrag.indexes import create_fulltext_index, create_vector_index
from neo4j_graphrag.retrievers import HybridRetriever, VectorRetriever
from neo4j_graphrag.schema import get_schema

WIDE, STEEP = [1.0, 0.0], [0.0, 1.0]


def river(key: str, name: str, km: int, vector: list[float]) -> Neo4jNode:
    return Neo4jNode(
        id=key,
        label="River",
        properties={"name": name, "km": km},
        embedding_properties={"embedding": vector},
    )


async def a_graph_is_written_and_its_duplicates_merge(driver: Driver) -> None:
    graph = Neo4jGraph(
        nodes=[
            river("1", "Rhone", 813, WIDE),
            river("2", "Arve", 108, STEEP),
            river("3", "Arve", 108, STEEP),
        ],
        relationships=[
            Neo4jRelationship(start_node_id=key, end_node_id="1", type="FEEDS") for key in "23"
        ],
    )
    written = await Neo4jWriter(driver).run(graph)
    if written.status != "SUCCESS":
        raise AssertionError(written.metadata)
    await SinglePropertyExactMatchResolver(driver).run()
    found = driver.execute_query("MATCH (a:River)-[:FEEDS]->(b) RETURN a.name, b.name").records
    expect([record.values() for record in found], [["Arve", "Rhone"]])


def its_schema_is_described(driver: Driver) -> None:
    schema = get_schema(driver, is_enhanced=True)
    wanted = ["(:River)-[:FEEDS]->(:River)", "`km`: INTEGER Min: 108, Max: 813", "['Lyon']"]
    expect([part for part in wanted if part not in schema], [])


def it_is_searched_by_vector_and_by_text(driver: Driver) -> None:
    create_vector_index(driver, "shapes", "River", "embedding", 2, "cosine")
    create_fulltext_index(driver, "names", "River", ["name"])
    vectors = VectorRetriever(driver, "shapes")
    results = [
        vectors.get_search_results(query_vector=STEEP, top_k=1),
        vectors.get_search_results(query_vector=STEEP, top_k=1, filters={"km": {"$gt": 500}}),
        HybridRetriever(driver, "shapes", "names").get_search_results(
            "rhone", query_vector=STEEP, top_k=1, ranker="linear", alpha=0.1
        ),
    ]
    names = [record["node"]["name"] for result in results for record in result.records]
    expect(names, ["Arve", "Rhone", "Rhone"])


def main(kith: str) -> None:
    logging.getLogger("neo4j.notifications").setLevel(logging.ERROR)
    with (
        tempfile.TemporaryDirectory() as folder,
        server(kith, Path(folder)) as url,
        GraphDatabase.driver(url, auth=USER) as driver,
    ):
        asyncio.run(a_graph_is_written_and_its_duplicates_merge(driver))
        its_schema_is_described(driver)
        it_is_searched_by_vector_and_by_text(driver)
    print("neo4j-graphrag works.")


if __name__ == "__main__":
    main(sys.argv[1])
