package org.splitpen.store.database;

import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationState;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Version;

/** Brings a database's tables up to this version. */
final class Migrations {
  private static final String SHARED = "classpath:org/splitpen/store/migrations";
  private static final String POSTGRES_ONLY = "classpath:org/splitpen/store/postgres";

  private Migrations() {}

  /** {@code name} is the database's in messages. */
  static void run(DataSource source, Dialect dialect, String name) {
    Flyway flyway = flyway(source, dialect);
    try {
      flyway.migrate();
    } catch (FlywayException e) {
      throw isLater(flyway) ? later(name) : cannotOpen(name, e, "restore it from a backup");
    }
  }

  static boolean arePending(DataSource source, Dialect dialect, String name) {
    try {
      return flyway(source, dialect).info().pending().length > 0;
    } catch (FlywayException e) {
      throw cannotOpen(name, e, "check that its user owns it");
    }
  }

  private static Flyway flyway(DataSource source, Dialect dialect) {
    return Flyway.configure()
        .dataSource(source)
        .locations(
            switch (dialect) {
              case SQLITE -> new String[] {SHARED};
              case POSTGRES -> new String[] {SHARED, POSTGRES_ONLY};
            })
        // By default, Flyway would pass over a later version's migrations.
        .ignoreMigrationPatterns(new String[0])
        .load();
  }

  private static boolean isLater(Flyway flyway) {
    try {
      return Stream.of(flyway.info().all())
          .anyMatch(it -> it.getState() == MigrationState.FUTURE_SUCCESS);
    } catch (FlywayException _) {
      return false;
    }
  }

  private static Problem later(String name) {
    return new Problem(
        ProblemType.STORE_UNAVAILABLE,
        "the database %s has been used by a Splitpen newer than this one, %s"
            .formatted(name, Version.CURRENT),
        "run that later version; nothing was changed");
  }

  static Problem cannotOpen(String name, Exception cause, String next) {
    return new Problem(
        ProblemType.STORE_UNAVAILABLE,
        "cannot open the database %s: %s"
            .formatted(name, String.valueOf(cause.getMessage()).strip().replaceAll("\\s+", " ")),
        next);
  }
}
