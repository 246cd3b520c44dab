package org.splitpen.cli.bench;

/** Tidies up once: when it is closed, or when Ctrl-C ends the process before that. */
public final class AtTheEnd implements AutoCloseable {
  private final Runnable tidying;
  private final Thread hook;

  public AtTheEnd(Runnable tidying) {
    this.tidying = tidying;
    this.hook = new Thread(tidying);
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The process is ending, and the hook does it.
      return;
    }
    tidying.run();
  }
}
