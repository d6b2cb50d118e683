"""Graphiti: indexes, episodes, search, communities and removal. A script plays the model."""

from datetime import UTC, datetime

from common import PASSWORD, URL, USER, embed, run, same
from graphiti_core import Graphiti
from graphiti_core.cross_encoder.client import CrossEncoderClient
from graphiti_core.edges import EntityEdge
from graphiti_core.embedder.client import EmbedderClient
from graphiti_core.llm_client.client import LLMClient
from graphiti_core.nodes import EntityNode, EpisodeType
from graphiti_core.search import search_config_recipes as recipes
from graphiti_core.search.search_filters import SearchFilters
from graphiti_core.utils.bulk_utils import RawEpisode
from graphiti_core.utils.maintenance.graph_data_operations import clear_data

NOW = datetime(2024, 1, 1, tzinfo=UTC)
state = {}


class Script(LLMClient):
    """Finds whichever fact the step has put in `state`."""

    async def _generate_response(self, messages, response_model=None, *args, **kwargs):
        source, target, fact = state["fact"]
        return {
            "extracted_entities": [{"name": it, "entity_type_id": 0} for it in (source, target)],
            "edges": [
                {
                    "source_entity_name": source,
                    "target_entity_name": target,
                    "relation_type": "LIKES",
                    "fact": fact,
                }
            ],
            "entity_resolutions": [],
            "duplicate_facts": [],
            "contradicted_facts": [],
            "summaries": [],
            "summary": "A summary",
            "description": "Pets",
            "timestamps": [],
        }


class Toy(EmbedderClient):
    async def create(self, input_data):
        return embed(input_data if isinstance(input_data, str) else input_data[0])

    async def create_batch(self, input_data_list):
        return [embed(text) for text in input_data_list]


class InOrder(CrossEncoderClient):
    async def rank(self, query, passages):
        return [(passage, 1 / (i + 1)) for i, passage in enumerate(passages)]


async def count(pattern):
    records, _, _ = await state["g"].driver.execute_query(f"MATCH {pattern} RETURN count(*) AS n")
    return records[0]["n"]


async def indexes():
    state["g"] = g = Graphiti(
        URL, USER, PASSWORD, llm_client=Script(None), embedder=Toy(), cross_encoder=InOrder()
    )
    await g.build_indices_and_constraints()
    await g.driver.execute_query("CALL db.awaitIndexes()")


async def episodes():
    for fact in [
        ("Ada", "Cats", "Ada likes cats that chase mice"),
        ("Ada", "Trains", "Ada likes trains"),
    ]:
        state["fact"] = fact
        state["last"] = await state["g"].add_episode(
            fact[1], fact[2], "chat", NOW, EpisodeType.text, group_id="g"
        )
    same(
        (
            await count("(:Entity)"),
            await count("()-[:RELATES_TO]->()"),
            await count("()-[:MENTIONS]->()"),
        ),
        (3, 2, 4),
    )


async def recent_episodes():
    same(len(await state["g"].retrieve_episodes(NOW, group_ids=["g"])), 2)


async def triplet():
    a, b = (
        EntityNode(name=it, group_id="g", labels=["Entity", "Thing"]) for it in ("Grace", "Bread")
    )
    edge = EntityEdge(
        source_node_uuid=a.uuid,
        target_node_uuid=b.uuid,
        name="BAKES",
        fact="Grace bakes bread",
        group_id="g",
        created_at=NOW,
    )
    await state["g"].add_triplet(a, edge, b)
    same(await count("(:Entity {name: 'Grace'})-[:RELATES_TO]->(:Thing)"), 1)


async def search_by_vector_and_by_text():
    for word in ("kitten", "mice"):
        same(
            [it.fact for it in await state["g"].search(word, group_ids=["g"])][:1],
            ["Ada likes cats that chase mice"],
        )


async def search_near_a_node():
    ada = next(it for it in state["last"].nodes if it.name == "Ada")
    same(
        (await state["g"].search("locomotive", center_node_uuid=ada.uuid))[0].fact,
        "Ada likes trains",
    )


async def search_with_labels():
    found = await state["g"].search_(
        "bread",
        recipes.NODE_HYBRID_SEARCH_RRF,
        search_filter=SearchFilters(node_labels=["Thing", "Other"]),
    )
    same([it.name for it in found.nodes][:1], ["Bread"])


async def communities():
    nodes, _ = await state["g"].build_communities()
    same(len(nodes), 2)


async def every_recipe():
    for name, recipe in vars(recipes).items():
        if "_SEARCH_" in name and not name.startswith("DEFAULT"):
            ada = next(it for it in state["last"].nodes if it.name == "Ada")
            found = await state["g"].search_(
                "cats pets", recipe, center_node_uuid=ada.uuid, bfs_origin_node_uuids=[ada.uuid]
            )
            assert found.edges or found.nodes or found.communities or "MMR" in name, name


async def remove_episode():
    await state["g"].remove_episode(state["last"].episode.uuid)
    same(await count("(:Episodic)"), 1)


async def bulk():
    state["fact"] = ("Alan", "Engines", "Alan likes engines")
    await state["g"].add_episode_bulk(
        [
            RawEpisode(
                name="e",
                content=state["fact"][2],
                source_description="chat",
                source=EpisodeType.text,
                reference_time=NOW,
            )
        ],
        group_id="h",
    )
    same(await count("(:Entity {group_id: 'h'})"), 2)


async def delete_groups():
    await EntityNode.delete_by_group_id(state["g"].driver, "h")
    same(await count("(:Entity {group_id: 'h'})"), 0)
    await clear_data(state["g"].driver, ["g", "h"])
    same(await count("()"), 0)


async def indexes_again():
    await state["g"].build_indices_and_constraints()
    await state["g"].close()


run(
    indexes,
    episodes,
    recent_episodes,
    triplet,
    search_by_vector_and_by_text,
    search_near_a_node,
    search_with_labels,
    communities,
    every_recipe,
    remove_episode,
    bulk,
    delete_groups,
    indexes_again,
)
