package org.splitpen.store.setup;

import java.nio.file.Path;
import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Identity;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.store.Departure;
import org.splitpen.store.OwnRow;
import org.splitpen.store.Store;
import org.splitpen.store.database.Database;
import org.splitpen.store.database.PostgresDatabase;
import org.splitpen.store.database.SqliteDatabase;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.Move;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.hsm.Hsm;
import org.splitpen.store.sealing.Labels;

/**
 * {@code move}: takes a party that is stopped to another HSM and folder, under a new identity. Each
 * step after the {@link Handover} can be done again.
 */
public final class PartyMove {
  /** {@code keys} is how many shares the new HSM has just opened. */
  public record Moved(Identity identity, Config config, int keys) {}

  private final PartyFolder old;
  private final PartyFolder fresh;
  private final Setup.Options options;

  private PartyMove(PartyFolder old, Setup.Options options) {
    this.old = old;
    this.fresh = PartyFolder.at(options.dir());
    this.options = options;
  }

  /** {@code options} are for the new folder. */
  public static Moved run(Path dir, Setup.Options options) {
    // Before the HSM's module brings in libcrypto with the user's configuration.
    Curve.P256.load();
    options.requireFitNames();
    return new PartyMove(PartyFolder.at(dir), options).run();
  }

  private Moved run() {
    if (fresh.root().startsWith(old.root())) {
      throw Problem.badRequest(
          "%s is within the folder that the party leaves".formatted(fresh.root()),
          "give --to a folder outside it");
    }
    Optional<Move> done = Move.in(old.movedFile()).filter(_ -> fresh.isInitialised());
    if (done.isPresent()) {
      return check(done.get(), fresh.config(options.role()));
    }
    Config config = old.config(options.role());
    Config onSqlite = new Belongings(old, config).settingsFor(options);
    try (var _ = old.lock()) {
      old.postgres(config).ifPresent(PostgresDatabase::requireIdle);
      Labels labels;
      Optional<Move> committed;
      try (Database database = old.openDatabase(config)) {
        labels = database.read(OwnRow::read).labels();
        committed = database.read(sql -> new Departure(sql).move());
      }
      Move move =
          committed
              .filter(this::canGoOn)
              .orElseGet(() -> new Handover(old, config, onSqlite, options).run());
      if (!fresh.isInitialised()) {
        open(move, onSqlite);
      }
      Moved moved = check(move, fresh.config(options.role()));
      retire(move, config, labels);
      return moved;
    }
  }

  /** False if its folder is gone. A party must not get two successors. */
  private boolean canGoOn(Move move) {
    boolean here = mayHold(fresh, move);
    if (!here && mayHold(PartyFolder.at(Path.of(move.to())), move)) {
      move.refuse();
    }
    return here;
  }

  private static boolean mayHold(PartyFolder folder, Move move) {
    return folder.isInitialised() || Move.in(folder.movingFile()).equals(Optional.of(move));
  }

  /** Gives the new folder its database and its settings, with which it can serve. */
  private void open(Move move, Config onSqlite) {
    try (var _ = fresh.lock()) {
      String fingerprint = check(move, onSqlite).identity().fingerprint();
      Config config = options.applyDatabase(onSqlite);
      fresh
          .postgres(config)
          .filter(to -> !PostgresDatabase.holds(to, fingerprint))
          .ifPresent(to -> {
            try (var from = new SqliteDatabase(fresh.database())) {
              DatabaseMove.copy(from, to, config);
            }
          });
      fresh.writeConfig(config);
    } catch (Problem e) {
      throw cutShort(e, "neither folder serves, and the old HSM still has its keys");
    }
  }

  /** That the new folder is this move's, and that it opens every share. */
  private Moved check(Move move, Config config) {
    try (var store = Store.open(fresh, config)) {
      if (!store.labels().prefix().equals(move.hsmPrefix())) {
        move.refuse();
      }
      return new Moved(store.identity(), config, OpenShares.check(store));
    }
  }

  private void retire(Move move, Config config, Labels labels) {
    if (fresh.config().database() != null) {
      SafeFiles.delete(fresh.database());
    }
    SafeFiles.delete(fresh.movingFile());
    try (Hsm hsm = old.openHsm(config)) {
      OwnKeys.destroy(hsm, labels);
      move.write(old.movedFile());
    } catch (Problem e) {
      throw cutShort(e, "the new folder can serve, but the old HSM may still have keys");
    }
  }

  private static Problem cutShort(Problem cause, String state) {
    return new Problem(
        cause.type(),
        "%s; %s".formatted(cause.detail(), state),
        cause.next() + "; then run the move again");
  }
}
