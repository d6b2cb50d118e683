/** Cities and the railways between them: an application that embeds Kith, and a plugin. */
@NullMarked
package org.example.railways;

import org.jspecify.annotations.NullMarked;
