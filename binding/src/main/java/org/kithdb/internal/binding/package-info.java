/**
 * Plain values to and from the records that describe a procedure, for every front end alike. A
 * plain value is null, a {@code Boolean}, {@code Integer}, {@code Long}, {@code Double}, {@code
 * String}, {@code LocalDate} or {@code Instant}, or a list or a map of plain values.
 */
@NullMarked
package org.kithdb.internal.binding;

import org.jspecify.annotations.NullMarked;
