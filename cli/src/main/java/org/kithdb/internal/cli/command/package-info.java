/** What commands are made of: their base class, shared options, and how they fail. */
@NullMarked
package org.kithdb.internal.cli.command;

import org.jspecify.annotations.NullMarked;
