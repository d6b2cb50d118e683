/** What a schema's handles really are: tables, relations and properties, with their storage. */
@NullMarked
package org.kithdb.internal.catalog;

import org.jspecify.annotations.NullMarked;
