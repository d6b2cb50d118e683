/**
 * JSON over HTTP/1.1, and the console's files. A request's head is checked, and its sender logged
 * in, before any of its body is kept.
 */
@NullMarked
package org.kithdb.internal.server.http;

import org.jspecify.annotations.NullMarked;
