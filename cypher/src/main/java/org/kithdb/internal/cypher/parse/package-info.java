/**
 * From text to a tree: the grammar is Cypher.g4, and the builders turn its rules into {@code ast}.
 */
@NullMarked
package org.kithdb.internal.cypher.parse;

import org.jspecify.annotations.NullMarked;
