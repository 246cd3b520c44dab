package org.splitpen.store.database;

import java.sql.SQLException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;

/**
 * Which replica is at which work: advisory locks of one session. The server ends the session of a
 * replica that has died or falls silent, and so frees its work for the others.
 */
final class Claims implements AutoCloseable {
  private final ScheduledExecutorService heart =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("claims").factory());
  private final UnderWay underWay = new UnderWay();
  private final DataSource source;
  private @Nullable Sql session;

  Claims(DataSource source) {
    this.source = source;
    var _ = heart.scheduleWithFixedDelay(this::beat, 1, 1, TimeUnit.SECONDS);
  }

  boolean holding(String name, Runnable work) {
    // A session gets a lock that it already has.
    return underWay.unlessBusy(name, () -> claiming(name, work));
  }

  private boolean claiming(String name, Runnable work) {
    if (!claim(name)) {
      return false;
    }
    try {
      work.run();
      return true;
    } finally {
      tell("select pg_advisory_unlock(hashtextextended(?, 0))", name);
    }
  }

  private synchronized boolean claim(String name) {
    try {
      if (session == null) {
        session = new Sql(source.getConnection(), Dialect.POSTGRES);
        session.update("set idle_session_timeout = '4s'");
      }
      return session.exists("select 1 where pg_try_advisory_lock(hashtextextended(?, 0))", name);
    } catch (SQLException e) {
      throw Sql.unavailable(e);
    } catch (Problem e) {
      hangUp();
      throw e;
    }
  }

  private void beat() {
    tell("select 1");
  }

  private synchronized void tell(String query, Object... values) {
    try {
      if (session != null) {
        session.exists(query, values);
      }
    } catch (Problem _) {
      // Its locks end with it.
      hangUp();
    }
  }

  private synchronized void hangUp() {
    Sql ended = session;
    session = null;
    if (ended != null) {
      ended.close();
    }
  }

  @Override
  public void close() {
    heart.shutdownNow();
    hangUp();
  }
}
