/** The functions of APOC that Kith has, written from their documented behaviour. */
@NullMarked
package org.kithdb.internal.cypher.apoc;

import org.jspecify.annotations.NullMarked;
