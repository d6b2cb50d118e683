package org.kithdb.procedure;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a component of a procedure's parameters or rows that holds a node's {@linkplain
 * org.kithdb.Entity#id id}, or a list of them, so that Cypher can work with the node itself.
 *
 * <p>A parameter such as {@code fromNodeId} then takes a node, also under the names {@code
 * fromNode} and {@code from}. A column such as {@code nodeId} brings another, {@code node}, after
 * the record's own.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface NodeId {}
