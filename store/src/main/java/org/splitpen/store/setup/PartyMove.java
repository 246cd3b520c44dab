package org.splitpen.store.setup;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Identity;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.store.Departure;
import org.splitpen.store.Store;
import org.splitpen.store.database.Database;
import org.splitpen.store.database.PostgresDatabase;
import org.splitpen.store.database.SqliteDatabase;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.Move;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.hsm.Hsm;
import org.splitpen.store.hsm.SoftHsm;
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

  private final boolean afresh;

  private PartyMove(PartyFolder old, Setup.Options options, boolean afresh) {
    this.old = old;
    this.fresh = PartyFolder.at(options.dir());
    this.options = options;
    this.afresh = afresh;
  }

  /**
   * {@code options} are for the new folder. With {@code afresh}, the operator vouches that an
   * earlier move's folder is lost.
   */
  public static Moved run(Path dir, Setup.Options options, boolean afresh) {
    // Before the HSM's module brings in libcrypto with the user's configuration.
    Curve.P256.load();
    options.requireFitNames();
    return new PartyMove(PartyFolder.at(dir), options, afresh).run();
  }

  private Moved run() {
    requireOutside("--to", fresh.root());
    requireOutside("--hsm-pin-file", options.hsmPinFile());
    if (options.database() != null) {
      requireOutside("--database-password-file", options.database().passwordFile());
    }
    Optional<Move> done = Move.in(old.movedFile()).filter(_ -> fresh.isInitialised());
    Moved moved = done.map(it -> check(it, fresh.config(options.role()))).orElseGet(this::move);
    SafeFiles.delete(fresh.movingFile());
    return moved;
  }

  private void requireOutside(String option, @Nullable Path path) {
    if (path != null && SafeFiles.behindLinks(path).startsWith(SafeFiles.behindLinks(old.root()))) {
      throw Problem.badRequest(
          "%s is within the folder that the party leaves, and would go with it".formatted(path),
          "give %s a path outside it".formatted(option));
    }
  }

  private Moved move() {
    Config config = old.config(options.role());
    Config onSqlite = new Belongings(old, config).settingsFor(options);
    try (var _ = old.lock()) {
      old.postgres(config).ifPresent(PostgresDatabase::requireIdle);
      Optional<Move> committed;
      try (Database database = old.openDatabase(config)) {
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
      retire(move, config);
      return moved;
    }
  }

  /** False if it is to be made anew. A party must not get two successors. */
  private boolean canGoOn(Move move) {
    // The row alone, which others may write, must not say whose keys are destroyed.
    if (isNotedIn(fresh, move)) {
      return true;
    }
    var first = PartyFolder.at(Path.of(move.to()));
    if (!afresh || first.isInitialised() || isNotedIn(first, move)) {
      move.refuse();
    }
    return false;
  }

  private static boolean isNotedIn(PartyFolder folder, Move move) {
    return Move.in(folder.movingFile()).equals(Optional.of(move));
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

  private void retire(Move move, Config config) {
    if (fresh.config().database() != null) {
      SafeFiles.delete(fresh.database());
    }
    try (Hsm hsm = old.openHsm(config)) {
      OwnKeys.destroy(hsm, new Labels(move.oldHsmPrefix()));
      SoftHsm.syncEveryToken();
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
