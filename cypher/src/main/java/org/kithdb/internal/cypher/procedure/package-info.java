/** The built-in procedures: those of db and dbms, and a part of APOC's. */
@NullMarked
package org.kithdb.internal.cypher.procedure;

import org.jspecify.annotations.NullMarked;
