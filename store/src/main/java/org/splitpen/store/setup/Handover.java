package org.splitpen.store.setup;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.LogHeader;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.profile.Profile;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.ArchiveWriter;
import org.splitpen.store.audit.Event;
import org.splitpen.store.database.PostgresDatabase;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.Move;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.hsm.Hsm;
import org.splitpen.store.hsm.SoftHsm;
import org.splitpen.store.sealing.Labels;
import org.splitpen.store.sealing.PinHasher;
import org.splitpen.store.sealing.SealedShares;

/**
 * A move up to its commit point. Until then the old party can serve, and the new folder is a draft
 * without settings. Only one HSM is open at a time.
 */
final class Handover {
  private static final String ACTION = "party.move";

  private final PartyFolder old;
  private final Config oldConfig;
  private final Identity oldIdentity;
  private final PartyFolder fresh;
  private final Config freshConfig;
  private final Setup.Options options;

  /** Where the old log stood when we last looked. Every change adds a record. */
  private long position;

  private boolean mayBeCommitted;

  Handover(PartyFolder old, Config oldConfig, Config freshConfig, Setup.Options options) {
    this.old = old;
    this.oldConfig = oldConfig;
    this.oldIdentity = Identity.read(old.identityFile());
    this.fresh = PartyFolder.at(options.dir());
    this.freshConfig = freshConfig;
    this.options = options;
  }

  Move run() {
    fresh.postgres(options.applyDatabase(freshConfig)).ifPresent(PostgresDatabase::requireUnused);
    Optional<Move> crashed =
        Move.in(fresh.movingFile()).filter(it -> it.from().equals(oldIdentity.fingerprint()));
    // With the same labels, what that attempt left in the HSM can be found.
    Labels labels = crashed.map(it -> new Labels(it.hsmPrefix())).orElseGet(Labels::fresh);
    var move =
        new Move(
            options.role(),
            oldIdentity.fingerprint(),
            oldLabels().prefix(),
            fresh.root().toString(),
            labels.prefix(),
            Instant.now().truncatedTo(ChronoUnit.SECONDS));
    try (var draft = new DraftFolder(fresh, crashed.isPresent())) {
      move.write(fresh.movingFile());
      Successor successor = reseal(labels);
      try {
        fill(successor, endLog(successor.identity()));
        SoftHsm.syncEveryToken();
        commit(move);
        return move;
      } catch (RuntimeException e) {
        if (!mayBeCommitted) {
          takeBack(labels, e);
        }
        throw e;
      } finally {
        if (mayBeCommitted) {
          draft.keep();
        }
      }
    }
  }

  /** Opening the store shows that they are this identity's. */
  private Labels oldLabels() {
    try (var store = openOld()) {
      return store.labels();
    }
  }

  private Successor reseal(Labels labels) {
    PinHasher pins;
    OpenShares shares;
    try (var store = openOld()) {
      position = store.read(Handover::endOfLog);
      Settled.require(store);
      pins = store.pins();
      shares = OpenShares.of(store);
    }
    try (shares) {
      Setup.createOwnToken(fresh, freshConfig, options.hsmPinFile());
      try (Hsm hsm = fresh.openHsm(freshConfig)) {
        return reseal(hsm, labels, shares, pins);
      }
    }
  }

  private Successor reseal(Hsm hsm, Labels labels, OpenShares shares, PinHasher pins) {
    try {
      OwnKeys.destroy(hsm, labels);
      var keys =
          OwnKeys.create(
              hsm,
              labels,
              options.role(),
              requireNonNullElse(options.name(), oldIdentity.name()),
              options.contact() == null ? oldIdentity.contact() : options.contact());
      Identity identity = keys.identity();
      return new Successor(
          identity,
          keys.row(pins.sealedKeyFor(hsm, labels)),
          shares.sealIn(new SealedShares(hsm, labels, identity.fingerprint(), false)));
    } catch (RuntimeException e) {
      OwnKeys.takeBack(hsm, labels, e);
      throw e;
    }
  }

  /** The old log names its successor and goes into an archive, and the database is copied. */
  private Stub endLog(Identity successor) {
    new Belongings(old, oldConfig).copyTo(fresh);
    try (var store = openOld()) {
      position =
          store.write(tables -> {
            requireUnchanged(tables);
            String detail =
                "to %s, with the key %s".formatted(fresh.root(), successor.fingerprint());
            tables.audit().append(Event.of(Event.PARTY, ACTION).detail(detail));
            return endOfLog(tables);
          });
      Stub last = store.notary().checkpoint();
      long after = store.read(tables -> tables.archives().through());
      new ArchiveWriter(store, fresh.auditFolder(freshConfig))
          .write(store.notary().header(LogHeader.ARCHIVE, after, last));
      SafeFiles.writePrivate(fresh.database(), new byte[0]);
      store.copyDatabaseTo(fresh.database());
      return last;
    }
  }

  private void fill(Successor successor, Stub last) {
    successor.adopt(fresh, oldIdentity);
    SafeFiles.writePublic(fresh.identityFile(), Identity.FORMAT.encode(successor.identity()));
    // A new login shows that the token has kept what it made.
    try (var store = Store.open(fresh, freshConfig)) {
      OpenShares.check(store);
      String detail =
          "from the key %s, whose log ends with checkpoint %d, of hash %s"
              .formatted(oldIdentity.fingerprint(), last.number(), last.hash());
      store.change(tables -> tables.audit().append(Event.of(Event.PARTY, ACTION).detail(detail)));
      if (Files.exists(old.adminProfile())) {
        Administrator.carry(Profile.read(old.adminProfile()), store, fresh);
      }
    }
  }

  private void commit(Move move) {
    try (var store = openOld()) {
      mayBeCommitted = true;
      store.change(tables -> {
        requireUnchanged(tables);
        tables.departure().set(move);
      });
    } catch (Problem e) {
      // After any other failure, the row may have been stored.
      mayBeCommitted &= e.type() != ProblemType.OUT_OF_STEP;
      throw e;
    }
  }

  private void takeBack(Labels labels, RuntimeException cause) {
    try (Hsm hsm = fresh.openHsm(freshConfig)) {
      OwnKeys.takeBack(hsm, labels, cause);
    } catch (Problem e) {
      cause.addSuppressed(e);
    }
  }

  // A move whose folder was lost before it was finished is made anew.
  private Store openOld() {
    return Store.open(old, oldConfig, _ -> {});
  }

  private void requireUnchanged(Tables tables) {
    if (endOfLog(tables) != position) {
      throw new Problem(
          ProblemType.OUT_OF_STEP,
          "another process used the party during the move, which is called off",
          "stop every replica and command, and run the move again");
    }
  }

  private static long endOfLog(Tables tables) {
    return tables.audit().beforeLast(null, 0);
  }
}
