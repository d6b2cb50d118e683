/** The heap's image on disk, brought up to date by writing only the pages that changed. */
@NullMarked
package org.kithdb.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
