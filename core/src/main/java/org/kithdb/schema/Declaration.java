package org.kithdb.schema;

/** A change to a schema. Each may refer only to what was declared before it. Immutable. */
public sealed interface Declaration
    permits Nodes,
        Edges,
        Rule,
        SearchIndex,
        Drop,
        Alteration,
        DerivedList,
        DerivedCount,
        DerivedRoot {}
