package org.splitpen.ceremony.party;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Signer;
import org.splitpen.ceremony.kit.KitKey;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.ceremony.repair.Survivor;
import org.splitpen.ceremony.restore.Target;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.store.Store;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.sealing.Sealer;

/** A party at a ceremony: the new machine, or a helper. It may be serving meanwhile. */
public final class PartyParticipant implements Target, Survivor, AutoCloseable {
  private final PartyFolder folder;
  private final Store store;

  private PartyParticipant(PartyFolder folder) {
    // Before the HSM's module brings in libcrypto with the user's configuration.
    Curve.P256.load();
    this.folder = folder;
    this.store = Store.open(folder, folder.config());
  }

  public static boolean isPartyFolder(Path dir) {
    return PartyFolder.at(dir).isInitialised();
  }

  public static PartyParticipant open(Path dir) {
    return new PartyParticipant(PartyFolder.at(dir));
  }

  @Override
  public Identity identity() {
    return store.identity();
  }

  @Override
  public Signer signer() {
    return store.identityKey();
  }

  /** For the records of ceremonies, which hold nothing in the clear. */
  @Override
  public Path stateFolder() {
    Path ceremonies = folder.root().resolve("ceremonies");
    SafeFiles.createPrivateFolder(ceremonies);
    return ceremonies;
  }

  /** Seals a ceremony's secret under an HSM key of its own. */
  @Override
  public void keep(String planId, byte[] secret) {
    erase(planId);
    SafeFiles.writePrivate(
        sealedFile(planId),
        new Sealer(store.hsm()).seal(store.labels().ceremony(planId), binding(planId), secret));
  }

  /** That secret, for the caller to wipe. */
  @Override
  public Optional<byte[]> recall(String planId) {
    return Optional.of(sealedFile(planId))
        .filter(Files::exists)
        .map(file ->
            new Sealer(store.hsm())
                .unseal(
                    store.labels().ceremony(planId),
                    binding(planId),
                    SafeFiles.read(file),
                    byte[]::clone));
  }

  /** Without that HSM key, what was encrypted for the ceremony can never be read again. */
  @Override
  public void erase(String planId) {
    try {
      Files.deleteIfExists(sealedFile(planId));
    } catch (IOException e) {
      throw Problem.badFile("delete", sealedFile(planId), e);
    }
    store.hsm().destroy(store.labels().ceremony(planId));
  }

  /** Seals a lost holder's share, and stores its key, disabled. Doing so again changes nothing. */
  @Override
  public void install(KitKey key, int holder, SecretScalar share) {
    new RestoredKey(store, key, holder).install(share);
  }

  @Override
  public void requireMayHelp(Plan plan) {
    new Helping(store, plan).requireAllowed();
  }

  @Override
  public SecretScalar share(Plan plan, int place) {
    return new Helping(store, plan).share(place);
  }

  @Override
  public void recordHelp(Plan plan) {
    new Helping(store, plan).record();
  }

  private Path sealedFile(String planId) {
    if (!planId.matches("[0-9a-f]{1,64}")) {
      throw new IllegalArgumentException("a plan's id is in hex");
    }
    return stateFolder().resolve(planId + ".sealed");
  }

  private Map<String, ?> binding(String planId) {
    return Map.of("purpose", "ceremony", "plan", planId, "party", identity().fingerprint());
  }

  @Override
  public void close() {
    store.close();
  }
}
