-- An exact search from both ends at once, which BI 15, 19 and 20 include as {closest}.
-- Given seed(forward, person) and edge(a, b, weight), it yields the cheapest pairs of seeds.
-- Each round relaxes the edges of the labels that the last one improved. A label at half the
-- cheapest meeting or more is not expanded, since the other side covers the rest of its path.
label(forward, person, origin, cost) USING KEY (forward, person, origin) AS (
    SELECT forward, person, person, 0::DOUBLE FROM seed
    UNION ALL (
        WITH known AS MATERIALIZED (
            SELECT forward, person, min(cost) AS cost FROM recurring.label GROUP BY ALL
        ), bound AS (
            SELECT coalesce(
                min(f.cost + b.cost),
                -- With no meeting, a side that has run dry proves that there is no path.
                if((SELECT min(forward) <> max(forward) FROM label), 'infinity'::DOUBLE, 0)
            ) AS cost
            FROM known f JOIN known b USING (person) WHERE f.forward AND NOT b.forward
        ), reached AS (
            SELECT l.forward, e.b AS person, l.origin, min(l.cost + e.weight) AS cost
            FROM edge e JOIN (FROM label WHERE 2 * cost < (FROM bound)) l ON l.person = e.a
            GROUP BY ALL
        )
        SELECT r.* FROM reached r
        ANTI JOIN known k ON k.forward = r.forward AND k.person = r.person AND k.cost < r.cost
        ANTI JOIN recurring.label o
            ON o.forward = r.forward AND o.person = r.person AND o.origin = r.origin
            AND o.cost <= r.cost
    )
), closest AS (
    SELECT f.origin AS source, b.origin AS target, min(f.cost + b.cost) AS total
    FROM label f JOIN label b USING (person) WHERE f.forward AND NOT b.forward
    GROUP BY f.origin, b.origin
    QUALIFY total = min(total) OVER ()
)
