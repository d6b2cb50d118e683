package org.kithdb.internal.os;

/** Which operating system this is. One that is neither of these is taken for macOS. */
public final class Platform {
  public static final boolean LINUX = System.getProperty("os.name").equals("Linux");
  public static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");

  private Platform() {}
}
