package org.splitpen.store;

import java.nio.file.Path;
import java.security.PublicKey;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.audit.AuditKeys;
import org.splitpen.api.enrolment.Enrolled;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Pem;
import org.splitpen.api.tls.Credential;
import org.splitpen.store.audit.AuditLog;
import org.splitpen.store.audit.Notary;
import org.splitpen.store.database.Database;
import org.splitpen.store.database.Sql;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.Move;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.hsm.Hsm;
import org.splitpen.store.identity.Authority;
import org.splitpen.store.identity.HsmKey;
import org.splitpen.store.sealing.Labels;
import org.splitpen.store.sealing.PinHasher;
import org.splitpen.store.sealing.SealedShares;

/** All that a party keeps, opened and checked to belong together. */
public final class Store implements AutoCloseable {
  private static final Duration WRITE_DEADLINE = Duration.ofSeconds(4);

  private final Config config;
  private final Identity identity;
  private final Hsm hsm;
  private final Database database;
  private final OwnRow own;
  private final HsmKey identityKey;
  private final PinHasher pins;
  private final SealedShares shares;
  private final Notary notary;
  private final Consumer<Move> ifMoved;
  private final String chain = AuditLog.newChain();
  private volatile boolean confirmed;

  /** Takes over {@code hsm} and {@code database}, and closes them in the end. */
  public Store(Config config, Identity identity, Hsm hsm, Database database) {
    this(config, identity, hsm, database, Move::refuse);
  }

  private Store(
      Config config, Identity identity, Hsm hsm, Database database, Consumer<Move> ifMoved) {
    database.read(sql -> new Departure(sql).move()).ifPresent(ifMoved);
    this.ifMoved = ifMoved;
    this.config = config;
    this.identity = identity;
    this.hsm = hsm;
    this.database = database;
    this.own = database.read(OwnRow::read);
    if (!own.fingerprint().equals(identity.fingerprint())
        || !identity.kind().equals(config.role().toString())) {
      throw new Problem(
          ProblemType.BAD_FILE,
          "the folder's settings, identity and database are not all of the same party",
          "put back the files that belong together");
    }
    this.identityKey = new HsmKey(hsm, own.labels().identityKey(), identity.key());
    this.pins = new PinHasher(hsm, own.labels(), HexFormat.of().parseHex(own.sealedPinKey()));
    this.shares = new SealedShares(hsm, own.labels(), identity.fingerprint(), database.isShared());
    this.notary =
        new Notary(this, new HsmKey(hsm, own.labels().auditKey(), AuditKeys.of(identity)));
    identityKey.probe();
  }

  public static Store open(PartyFolder folder, Config config) {
    return open(folder, config, Move::refuse);
  }

  /** {@code ifMoved} hears of a move that has taken the party elsewhere. */
  public static Store open(PartyFolder folder, Config config, Consumer<Move> ifMoved) {
    Identity identity = Identity.read(folder.identityFile());
    Hsm hsm = folder.openHsm(config);
    Database database = null;
    try {
      database = folder.openDatabase(config);
      return new Store(config, identity, hsm, database, ifMoved);
    } catch (RuntimeException e) {
      hsm.close();
      if (database != null) {
        database.close();
      }
      throw e;
    }
  }

  public <T> T read(Function<Tables, T> query) {
    return database.read(sql -> query.apply(new Tables(sql, chain)));
  }

  /** One transaction, durable on return. */
  public <T> T write(Function<Tables, T> work) {
    return await(submit(work));
  }

  /** One transaction, durable on return. */
  public void change(Consumer<Tables> work) {
    write(tables -> {
      work.accept(tables);
      return true;
    });
  }

  /** Starts a transaction, which is durable once {@link #await} returns. */
  public <T> CompletableFuture<T> submit(Function<Tables, T> work) {
    return database.submit(sql -> {
      if (database.isShared()) {
        // A replica that was cut off during a move must not go on beside its successor.
        new Departure(sql).move().ifPresent(ifMoved);
      }
      return work.apply(new Tables(sql, chain));
    });
  }

  /** After a deadline has passed, the transaction may still be stored. */
  public static <T> T await(CompletableFuture<T> transaction) {
    try {
      return transaction.get(WRITE_DEADLINE.toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (TimeoutException e) {
      throw Sql.unavailable("it did not answer in time");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Sql.unavailable("the party is stopping");
    }
  }

  /** Fails from {@code init --from-backup} until {@code config confirm}. */
  public void requireConfirmed() {
    // Only a new database can be suspended, so once is enough.
    if (!confirmed && read(tables -> tables.suspension().since()).isPresent()) {
      throw new Problem(
          ProblemType.SUSPENDED,
          "the %s was made again from a backup, and is suspended".formatted(config.role()),
          "its administrator runs splitpen config confirm");
    }
    confirmed = true;
  }

  /** See {@link Database#copyTo}. */
  public void copyDatabaseTo(Path emptyFile) {
    database.copyTo(emptyFile);
  }

  /** Whether the party may have replicas, which this process cannot see into. */
  public boolean isShared() {
    return database.isShared();
  }

  /** See {@link Database#exclusively}. */
  public boolean exclusively(String name, Runnable work) {
    return database.exclusively(name, work);
  }

  /** What a client gets once it is enrolled: its certificate, and who issued it. */
  public Enrolled welcome(String name, Role role, boolean hasPin, PublicKey clientKey) {
    String certificate = new Authority(identityKey).clientCertificate(clientKey);
    List<String> urls = read(tables -> tables.replicas().urls());
    return new Enrolled(name, role, hasPin, certificate, own.authority(), identity, urls);
  }

  /** This party's certificate as a TLS server. */
  public Credential serverCredential() {
    String certificate = new Authority(identityKey).serverCertificate(config.address());
    return new Credential(identityKey, Pem.certificate(certificate));
  }

  public Config config() {
    return config;
  }

  public Identity identity() {
    return identity;
  }

  public HsmKey identityKey() {
    return identityKey;
  }

  public Notary notary() {
    return notary;
  }

  public Labels labels() {
    return own.labels();
  }

  public Hsm hsm() {
    return hsm;
  }

  public PinHasher pins() {
    return pins;
  }

  public SealedShares shares() {
    return shares;
  }

  @Override
  public void close() {
    try (hsm) {
      database.close();
    }
  }
}
