package org.kithdb.schema;

/** An addition to a schema. Each may refer only to what was declared before it. Immutable. */
public sealed interface Declaration
    permits Nodes, Edges, Index, Unique, DerivedList, DerivedCount, DerivedRoot {}
