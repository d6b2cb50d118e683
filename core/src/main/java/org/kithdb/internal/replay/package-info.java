/**
 * What lets open write transactions overlap. One that is idle is rolled back to let others write,
 * and later makes all its calls again. It goes on only if they give the answers that they gave
 * before, so every transaction that commits has run whole, and alone, just before its commit.
 */
@NullMarked
package org.kithdb.internal.replay;

import org.jspecify.annotations.NullMarked;
