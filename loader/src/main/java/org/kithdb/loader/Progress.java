package org.kithdb.loader;

/** Hears how a long job is going. A job is a series of tasks, each started and then finished. */
public interface Progress {
  /** Hears nothing. */
  Progress NONE =
      new Progress() {
        @Override
        public void start(String task, long total) {}

        @Override
        public void advance(long amount) {}

        @Override
        public void finish() {}
      };

  /** Starts a task of {@code total} units of work, which is at least 1. */
  void start(String task, long total);

  /** Counts more units of the current task as done. Thread-safe. */
  void advance(long amount);

  /** Ends the current task, whether or not it succeeded. */
  void finish();
}
