package org.splitpen.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.store.database.PostgresAddress;

/** A real PostgreSQL on loopback, with passwords, in a temporary folder. */
public final class TestPostgres implements AutoCloseable {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static TestPostgres shared;

  private final AtomicInteger names = new AtomicInteger();
  private final String password = UUID.randomUUID().toString();
  private final int port = freePort();
  private final Path dir;

  public TestPostgres() {
    try {
      dir = Files.createTempDirectory("splitpen-postgres");
      SafeFiles.writePrivate(passwordFile(), password.getBytes(UTF_8));
      if (ROOT) {
        run(List.of("chown", "-R", "nobody", dir.toString()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    asOwner(
        "initdb -D data -U splitpen --pwfile password -A scram-sha-256 -E UTF8 --locale C.UTF-8 --no-sync");
    start();
  }

  /** The one that ends with this process. Tests leave it running. */
  public static synchronized TestPostgres shared() {
    if (shared == null) {
      shared = new TestPostgres();
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  public void start() {
    asOwner("pg_ctl start -D data -l log -o '-p %d -h 127.0.0.1 -k \"\" -N 200'".formatted(port));
  }

  /** As a loss of power would, if the disk keeps its word. */
  public void crash() {
    asOwner("pg_ctl stop -D data -m immediate");
  }

  /** Limits the size of the files that its processes write, to a number or "unlimited". */
  public void limitFiles(String bytes) {
    // Its first process first, since new ones inherit from that. Any may have just ended.
    String limit = "prlimit --pid %d --fsize=%s: || true";
    server()
        .ifPresent(server -> {
          asOwner(limit.formatted(server.pid(), bytes));
          asOwner(
              server
                      .descendants()
                      .map(it -> limit.formatted(it.pid(), bytes) + "\n")
                      .collect(joining())
                  + "true");
        });
  }

  /** The first of its processes, unless it has ended. */
  public Optional<ProcessHandle> server() {
    try {
      String pid = Files.readAllLines(dir.resolve("data/postmaster.pid")).getFirst();
      // One that has ended can wait long to be reaped, and then has no command.
      return ProcessHandle.of(Long.parseLong(pid)).filter(it -> it.info().command().isPresent());
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  public Path folder() {
    return dir;
  }

  public int port() {
    return port;
  }

  public PostgresAddress newDatabase() {
    return newDatabase("");
  }

  public PostgresAddress newDatabase(String options) {
    String name = "party" + names.incrementAndGet();
    run("create database " + name + " " + options);
    return address(name);
  }

  /** Returns the name of a copy. Nobody may be connected. */
  public String backUp(PostgresAddress database) {
    return nameOf(newDatabase("template " + nameOf(database)));
  }

  /** As {@link #backUp}, while it is in use. */
  public String dump(PostgresAddress database) {
    String copy = nameOf(newDatabase());
    asOwner(
        """
        set -e; export PGHOST=127.0.0.1 PGPORT=%d PGUSER=splitpen PGPASSWORD="$(cat password)"
        pg_dump -Fc -Z0 -f dump %s; pg_restore -1 -d %s dump; rm dump
        """
            .formatted(port, nameOf(database), copy));
    return copy;
  }

  public void restore(PostgresAddress database, String backup) {
    run("drop database %s with (force)".formatted(nameOf(database)));
    run("create database %s template %s".formatted(nameOf(database), backup));
  }

  public Connection connect(PostgresAddress database) throws SQLException {
    return DriverManager.getConnection(database.url(), "splitpen", password);
  }

  public static String nameOf(PostgresAddress database) {
    return database.name().replaceFirst(".*/", "");
  }

  public void run(String statement) {
    try (var connection = connect(address("postgres"))) {
      connection.createStatement().execute(statement);
    } catch (SQLException e) {
      throw new AssertionError(statement, e);
    }
  }

  private PostgresAddress address(String name) {
    return new PostgresAddress(
        "jdbc:postgresql://127.0.0.1:%d/%s?user=splitpen".formatted(port, name), passwordFile());
  }

  private Path passwordFile() {
    return dir.resolve("password");
  }

  // PostgreSQL refuses to run as root, and Debian keeps its programs off the path.
  private void asOwner(String script) {
    var command = new ArrayList<String>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
    }
    command.addAll(
        List.of(
            "sh",
            "-c",
            "for bin in /usr/lib/postgresql/*/bin; do PATH=$bin:$PATH; done; " + script));
    run(command);
  }

  private void run(List<String> command) {
    try {
      Process process =
          new ProcessBuilder(command).directory(dir.toFile()).redirectErrorStream(true).start();
      String said = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new AssertionError(command + ": " + said);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Below the range of outgoing connections, so that it stays free across a restart. */
  public static int freePort() {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(10_000, 32_768);
      try (var _ = new ServerSocket(port)) {
        return port;
      } catch (IOException _) {
        // Taken: draw another.
      }
    }
  }

  @Override
  public void close() {
    asOwner("pg_ctl stop -D data -m immediate; rm -r \"$PWD\"");
  }
}
