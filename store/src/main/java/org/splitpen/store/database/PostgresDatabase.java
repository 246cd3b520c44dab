package org.splitpen.store.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.postgresql.ds.PGSimpleDataSource;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;

/** A database that replicas share. Connections that break are made again. */
public final class PostgresDatabase implements Database {
  private static final int CONNECTIONS = 8;
  private static final int PATIENCE_SECONDS = 2;
  private static final int LEAST_VERSION = 14;

  /**
   * A replica that stalls in a transaction holds up all the others, until the server ends it. A
   * commit waits for the disk, and for standbys too if the server is set to.
   */
  private static final String SETTINGS =
      """
      set idle_in_transaction_session_timeout = '1500ms';
      set statement_timeout = '3s';
      set tcp_keepalives_idle = 1;
      set tcp_keepalives_interval = 1;
      set tcp_user_timeout = 4000;
      set jit = off;
      select set_config('synchronous_commit', 'on', false)
        where current_setting('synchronous_commit') = 'off'
      """;

  private final HikariDataSource pool;
  private final GroupCommit writer;
  private final Claims claims;

  private PostgresDatabase(PGSimpleDataSource source) {
    source.setSocketTimeout(2 * PATIENCE_SECONDS);
    var config = new HikariConfig();
    config.setDataSource(source);
    config.setPoolName("database");
    config.setMaximumPoolSize(CONNECTIONS);
    config.setMinimumIdle(2);
    config.setConnectionTimeout(1000L * PATIENCE_SECONDS);
    config.setValidationTimeout(1000);
    config.setConnectionInitSql(SETTINGS);
    config.setInitializationFailTimeout(-1);
    pool = new HikariDataSource(config);
    writer = new GroupCommit(this::read);
    claims = new Claims(source);
  }

  /** Opens a party's database, and brings its tables up to this version. */
  public static PostgresDatabase open(PostgresAddress address) {
    PGSimpleDataSource source = inUse(address);
    Migrations.run(source, Dialect.POSTGRES, address.name());
    return new PostgresDatabase(source);
  }

  /** Fails if {@link #open} would change its tables. */
  public static void requireCurrent(PostgresAddress address) {
    if (Migrations.arePending(inUse(address), Dialect.POSTGRES, address.name())) {
      throw refusal(
          address, "was last used by an older Splitpen", "upgrade the party, then add the replica");
    }
  }

  /** Fails while any process of Splitpen is connected, this one included. */
  public static void requireIdle(PostgresAddress address) {
    String others =
        "select 1 from pg_stat_activity where datname = current_database()"
            + " and application_name = 'splitpen' and pid <> pg_backend_pid()";
    try (Sql sql = connect(sourceOf(address), address)) {
      // A session takes a moment to end after its process has.
      for (int waits = 10 * PATIENCE_SECONDS; sql.exists(others); waits--) {
        if (waits == 0) {
          throw refusal(address, "is in use by a replica", "stop every replica first");
        }
        sql.exists("select pg_sleep(0.1)");
      }
    }
  }

  /** Whether {@link #fill} has given it the party with this fingerprint. */
  public static boolean holds(PostgresAddress address, String fingerprint) {
    try (Sql sql = connect(sourceOf(address), address)) {
      return hasTable(sql, "party")
          && sql.exists("select 1 from party where fingerprint = ?", fingerprint);
    }
  }

  private static PGSimpleDataSource inUse(PostgresAddress address) {
    PGSimpleDataSource source = sourceOf(address);
    try (Sql sql = connect(source, address)) {
      // A lost database must not come back as an empty one.
      if (!hasTable(sql, "party")) {
        throw refusal(address, "is empty", "check its URL, or restore it from a backup");
      }
    }
    return source;
  }

  /** Fails unless {@link #fill} could go ahead. Changes nothing. */
  public static void requireUnused(PostgresAddress address) {
    try (Sql sql = connect(sourceOf(address), address)) {
      requireUnused(sql, address);
    }
  }

  /** Gives an unused database all that {@code from} has and then {@code more}, or nothing. */
  public static void fill(PostgresAddress address, SqliteDatabase from, Consumer<Sql> more) {
    PGSimpleDataSource source = sourceOf(address);
    try (Sql sql = connect(source, address)) {
      requireUnused(sql, address);
      Migrations.run(source, Dialect.POSTGRES, address.name());
      sql.begin();
      requireUnused(sql, address);
      from.read(rows -> TableCopy.toPostgres(rows, sql));
      more.accept(sql);
      sql.update("set local synchronous_commit = on");
      sql.update("commit");
    }
  }

  // Empty tables are what a fill that failed has left.
  private static void requireUnused(Sql sql, PostgresAddress address) {
    boolean ours = hasTable(sql, "audit_record") && hasTable(sql, "party");
    if (ours
        ? sql.exists("select 1 from party")
        : sql.exists("select 1 from pg_tables where schemaname = current_schema()")) {
      throw refusal(
          address,
          "is in use",
          "give each party an empty database of its own; for a replica, use init --replica-of");
    }
  }

  private static boolean hasTable(Sql sql, String name) {
    return sql.exists(
        "select 1 from pg_tables where schemaname = current_schema() and tablename = ?", name);
  }

  private static PGSimpleDataSource sourceOf(PostgresAddress address) {
    var source = new PGSimpleDataSource();
    source.setUrl(address.url());
    source.setApplicationName("splitpen");
    source.setConnectTimeout(PATIENCE_SECONDS);
    source.setLoginTimeout(2 * PATIENCE_SECONDS);
    // Or an error would quote the values of its statement.
    source.setLogServerErrorDetail(false);
    Path passwordFile = address.passwordFile();
    if (passwordFile != null) {
      source.setPassword(SafeFiles.readSecret(passwordFile, "password"));
    }
    return source;
  }

  private static Sql connect(PGSimpleDataSource source, PostgresAddress address) {
    Sql sql;
    try {
      sql = new Sql(source.getConnection(), Dialect.POSTGRES);
    } catch (SQLException e) {
      throw Migrations.cannotOpen(
          address.name(), e, "check that PostgreSQL runs, and the URL, user and password");
    }
    try {
      requireFit(sql, address);
      return sql;
    } catch (Problem e) {
      sql.close();
      throw e;
    }
  }

  private static void requireFit(Sql sql, PostgresAddress address) {
    Function<String, String> setting =
        name -> sql.list("select current_setting(?)", row -> row.getString(1), name).getFirst();
    if (Integer.parseInt(setting.apply("server_version_num")) / 10_000 < LEAST_VERSION) {
      throw refusal(
          address,
          "is on PostgreSQL " + setting.apply("server_version"),
          "use PostgreSQL %d or later".formatted(LEAST_VERSION));
    }
    if (!setting.apply("server_encoding").equals("UTF8")) {
      throw refusal(address, "is not in UTF-8", "make one with createdb --encoding UTF8");
    }
    if (!setting.apply("fsync").equals("on")) {
      throw refusal(
          address, "has fsync off, so a record could be lost", "set fsync = on at its server");
    }
  }

  private static Problem refusal(PostgresAddress address, String state, String next) {
    return new Problem(
        ProblemType.STORE_UNAVAILABLE, "the database %s %s".formatted(address.name(), state), next);
  }

  @Override
  public <T> T read(Function<Sql, T> query) {
    try (var sql = new Sql(pool.getConnection(), Dialect.POSTGRES)) {
      return query.apply(sql);
    } catch (SQLException e) {
      throw Sql.unavailable(e.getCause() instanceof SQLException why ? why : e);
    }
  }

  @Override
  public <T> CompletableFuture<T> submit(Function<Sql, T> work) {
    return writer.submit(work);
  }

  @Override
  public void copyTo(Path emptyFile) {
    try (var to = new SqliteDatabase(emptyFile)) {
      to.submit(rows -> read(sql -> TableCopy.toSqlite(sql, rows))).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Problem problem ? problem : e;
    }
  }

  @Override
  public boolean isShared() {
    return true;
  }

  @Override
  public boolean exclusively(String name, Runnable work) {
    return claims.holding(name, work);
  }

  @Override
  public void close() {
    try (pool;
        claims) {
      writer.close();
    }
  }
}
