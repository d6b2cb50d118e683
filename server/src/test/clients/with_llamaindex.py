"""LlamaIndex's property-graph store: upserts, lookups, vector search, the schema, deletion."""

from common import CATS, PASSWORD, TRAINS, URL, USER, embed, run, same
from llama_index.core.graph_stores.types import ChunkNode, EntityNode, Relation
from llama_index.core.vector_stores.types import MetadataFilter, MetadataFilters, VectorStoreQuery
from llama_index.graph_stores.neo4j import Neo4jPropertyGraphStore

state = {}
ADA = EntityNode(
    name="Ada",
    label="PERSON",
    embedding=embed(CATS),
    properties={"born": 1815, "gone": None, "tags": ["a"], "triplet_source_id": "c1"},
)
BERGEN = EntityNode(name="Bergen", label="CITY", embedding=embed(TRAINS), properties={"rain": 2.5})


def connect():
    state["store"] = Neo4jPropertyGraphStore(USER, PASSWORD, URL)


def upsert():
    store = state["store"]
    for _ in range(2):  # The second time adds nothing.
        store.upsert_nodes([ChunkNode(text=CATS, id_="c1", embedding=embed(CATS)), ADA, BERGEN])
        store.upsert_relations(
            [
                Relation(
                    label="VISITS", source_id="Ada", target_id="Bergen", properties={"year": 1843}
                )
            ]
        )
    same(
        store.structured_query("RETURN count { () } AS nodes, count { ()-->() } AS edges"),
        [{"nodes": 3, "edges": 2}],
    )
    store.structured_query("CALL db.awaitIndexes()")


def get():
    same([it.name for it in state["store"].get(properties={"born": 1815})], ["Ada"])
    same([it.text for it in state["store"].get(ids=["c1"])], [CATS])


def triplets():
    same(
        [
            (a.name, r.label, b.name)
            for a, r, b in state["store"].get_triplets(entity_names=["Bergen"])
        ],
        [("Ada", "VISITS", "Bergen")],
    )


def relation_map():
    same(
        [(a.name, r.label, b.name) for a, r, b in state["store"].get_rel_map([ADA])],
        [("Ada", "VISITS", "Bergen")],
    )


def vector_search():
    nodes, scores = state["store"].vector_query(
        VectorStoreQuery(query_embedding=embed("kitten"), similarity_top_k=1)
    )
    same([it.name for it in nodes], ["Ada"])
    assert abs(scores[0] - 1) < 0.02, scores


def filtered_vector_search():
    only = MetadataFilters(filters=[MetadataFilter(key="rain", value=2.5)])
    nodes, _ = state["store"].vector_query(
        VectorStoreQuery(query_embedding=embed("kitten"), similarity_top_k=1, filters=only)
    )
    same([it.name for it in nodes], ["Bergen"])


def schema():
    text = state["store"].get_schema_str(refresh=True)
    assert "(:PERSON)-[:VISITS]->(:CITY)" in text and "born: INTEGER" in text, text


def enhanced_schema():
    text = Neo4jPropertyGraphStore(USER, PASSWORD, URL, enhanced_schema=True).get_schema_str()
    assert "Min: 1815, Max: 1815" in text, text


def delete():
    state["store"].delete(relation_names=["VISITS"])
    state["store"].delete(entity_names=["Bergen"])
    same(sorted(it.id for it in state["store"].get()), ["Ada", "c1"])


run(
    connect,
    upsert,
    get,
    triplets,
    relation_map,
    vector_search,
    filtered_vector_search,
    schema,
    enhanced_schema,
    delete,
)
