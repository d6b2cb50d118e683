package org.kithdb.procedure;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Explains a component of a procedure's parameters or rows to those who call it. The server's list
 * of procedures, its OpenAPI description, its console and {@code kith call} all show the text.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.METHOD})
public @interface Description {
  /** A sentence in plain text, which gives the default if the component is optional. */
  String value();
}
